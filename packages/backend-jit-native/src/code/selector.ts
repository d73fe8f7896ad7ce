import { isVariable } from "@sardonyx/compiler";
import {
  type Address,
  advance,
  applied,
  type Element,
  elementOf,
  type IrType,
  type IrValue,
  int,
  isVector,
  isWide,
  type LibraryFunction,
  loadScalar,
  type Name,
  type Pointer,
  type Stored,
  type VectorType,
} from "@sardonyx/compiler/ir";
import { dtypeInfo, fail, range } from "@sardonyx/core/kit";
import type { Addresses } from "@sardonyx/host";
import { type Application, type Architecture, type Selection, SLOT_BYTES } from "./architecture.ts";
import {
  type Bank,
  type Condition,
  type Form,
  type Item,
  type Memory,
  memory,
  type Operand,
  type Virtual,
  writtenBy,
} from "./instructions.ts";
import type { Pool } from "./pool.ts";
import { rewritten } from "./rewrites.ts";

/** What the routines of one image share. */
export interface ImageContext {
  readonly architecture: Architecture;
  readonly addresses: Pick<Addresses, "of">;
  readonly pool: Pool;
  /** The address of a C function. */
  functionAt(name: LibraryFunction | "host"): bigint;
}

/** So many bytes into the heap, and as many more as a register holds. */
export interface Location {
  readonly pointer: Virtual | undefined;
  readonly offset: number;
}

/** Windows lets a C function use four slots of its caller's frame, whatever it takes. */
const LEAST_SLOTS = 4;
const MOST_OFFSET = 2 ** 31 - 1;
const HEAP_START = int(0) as IrValue as Pointer;

export const widthOf = (stored: Stored): number => dtypeInfo[stored].bits / 8;
export const laneBytesOf = (type: IrType): number => (isWide(type) ? 8 : 4);
export const isFloatType = (type: IrType | Stored): boolean => type.startsWith("float");
export const isUnsigned = (type: IrType | Stored): boolean => type[0] === "u";
export const past = ({ pointer, offset }: Address, bytes: number): Address => ({ pointer, offset: offset + bytes });

/** Turns the values of one routine into instructions on virtual registers. */
export class Selector {
  readonly vectorBytes: number;
  /** How much of the frame the operands of calls take. */
  outgoingBytes = 0;
  readonly #context: ImageContext;
  readonly #names = new Map<Name, Virtual>();
  readonly #constants = new Map<number, Virtual>();
  /** What the present stretch of straight code has computed, and from which values. */
  readonly #remembered = new Map<string, { readonly result: Virtual; readonly sources: readonly Virtual[] }>();
  #items: Item[] = [];
  #count = 0;

  constructor(context: ImageContext) {
    this.#context = context;
    this.vectorBytes = context.architecture.vectorBytes;
  }

  get matrixUnit(): NonNullable<Selection["matrix"]> {
    return (
      this.#context.architecture.selection.matrix ??
      fail("UnknownError", "A kernel used a matrix unit where there is none.")
    );
  }

  fresh(type: IrType, home?: Memory): Virtual {
    const bank: Bank = isVector(type) || isFloatType(type) ? "vector" : "integer";
    return this.#make(bank, bank === "vector" ? this.vectorBytes : laneBytesOf(type), home);
  }

  emit(form: Form, ...operands: Operand[]): void {
    this.#items.push({ kind: "instruction", form, operands });
  }

  /** Adds an instruction whose first operand is a new value. */
  compute(type: IrType, form: Form, ...operands: Operand[]): Virtual {
    const result = this.fresh(type);
    this.emit(form, result, ...operands);
    return result;
  }

  /** Adds an instruction that changes its first operand, on a copy of that. */
  update(form: Form, first: Virtual, ...operands: Operand[]): Virtual {
    const result = this.copy(first);
    this.emit(form, result, ...operands);
    return result;
  }

  copy(from: Virtual): Virtual {
    const to = this.#make(from.bank, from.bytes, undefined);
    this.#items.push({ kind: "copy", to, from });
    return to;
  }

  /** Where it can, the last instruction of `value` writes straight to `target`. */
  assign(target: Virtual, value: IrValue): void {
    const firstNew = this.#count;
    const result = this.value(value);
    const items = this.#items;
    const [before, last] = [items.at(-2), items.at(-1)];
    for (const [key, { sources }] of this.#remembered) if (sources.includes(target)) this.#remembered.delete(key);
    if (result.id >= firstNew && last?.kind === "instruction" && writtenBy(last) === result) {
      const isInPlace = before?.kind === "copy" && before.to === result && before.from === target;
      if (last.form.first === "writes" || isInPlace) {
        items.length -= last.form.first === "writes" ? 1 : 2;
        items.push({ ...last, operands: last.operands.with(0, target) });
        return;
      }
    }
    if (result !== target) items.push({ kind: "copy", to: target, from: result });
  }

  /** A register that nothing else uses, for a value that is to change. */
  variable(value: IrValue): Virtual {
    const firstNew = this.#count;
    const result = this.value(value);
    return result.id >= firstNew && result.home === undefined ? result : this.copy(result);
  }

  /** No register keeps its value past this. */
  clobber(): void {
    this.#remembered.clear();
    this.#items.push({ kind: "clobber" });
  }

  block(write: () => void): Item[] {
    const outer = this.#items;
    const inner: Item[] = [];
    this.#items = inner;
    this.#remembered.clear();
    write();
    this.#remembered.clear();
    this.#items = outer;
    return inner;
  }

  /** `round` gives the condition for another. */
  loop(round: () => Condition): void {
    let again = 0;
    const body = this.block(() => {
      again = round();
    });
    this.#items.push({ kind: "loop", body, again });
  }

  branch(condition: Condition, then: () => void, otherwise?: () => void): void {
    const body = this.block(then);
    this.#items.push({ kind: "branch", condition, body, otherwise: otherwise ? this.block(otherwise) : [] });
  }

  /** Computes a part of an address once, for all the accesses of a stretch of code. */
  remember(what: string, sources: readonly Virtual[], make: () => Virtual): Virtual {
    const key = `${what} ${sources.map(({ id }) => id)}`;
    const known = this.#remembered.get(key) ?? { result: make(), sources };
    this.#remembered.set(key, known);
    return known.result;
  }

  bind(name: Name, register: Virtual): void {
    this.#names.set(name, register);
  }

  /** A value of the IR that stands for a register. */
  named<Type extends IrType>(type: Type, register: Virtual): IrValue<Type> {
    const name: Name<Type> = { kind: "name", type, id: -1 };
    this.bind(name, register);
    return name;
  }

  /** Computes a value now, so that it can be used more than once. */
  hold<Type extends IrType>(value: IrValue<Type>): IrValue<Type> {
    return value.kind === "name" || value.kind === "constant" ? value : this.named(value.type, this.value(value));
  }

  /** A constant vector. It stays in the pool unless a register is to spare. */
  pooled(key: string, element: Element, laneAt: (lane: number) => number | bigint): Virtual {
    const { pool, architecture } = this.#context;
    const lanes = (): (number | bigint)[] => range(this.vectorBytes / laneBytesOf(element)).map(laneAt);
    const offset = pool.offsetOf(`${element} ${key}`, element, lanes);
    const register = this.#constants.get(offset) ?? this.fresh("int32[]", memory(architecture.imagePointer, offset));
    this.#constants.set(offset, register);
    return register;
  }

  /** Stores the operands of a call, and gives their places. */
  pass(operands: readonly IrValue[]): Memory[] {
    const { selection, stackPointer } = this.#context.architecture;
    this.outgoingBytes = Math.max(this.outgoingBytes, Math.max(operands.length, LEAST_SLOTS) * SLOT_BYTES);
    return operands.map((operand, i) => {
      const slot = memory(stackPointer, i * SLOT_BYTES);
      selection.pass(this, this.#simplified(operand), slot);
      return slot;
    });
  }

  /** Where the address of a C function lies. */
  entryOf(name: LibraryFunction | "host"): Memory {
    const { pool, architecture, functionAt } = this.#context;
    return memory(
      architecture.imagePointer,
      pool.offsetOf(name, "uint64", () => [functionAt(name)]),
    );
  }

  locate({ pointer: given, offset }: Address): Location {
    const pointer = this.#simplified(given);
    const start = pointer.kind === "constant" ? Number(pointer.value) >>> 0 : 0;
    if (Math.abs(start + offset) > MOST_OFFSET)
      return { pointer: this.value(advance(pointer as Pointer, offset | 0)), offset: 0 };
    if (pointer.kind === "constant") return { pointer: undefined, offset: start + offset };
    if (pointer.kind !== "apply" || pointer.operands.some(({ kind }) => kind !== "name"))
      return { pointer: this.value(pointer), offset };
    const sources = pointer.operands.map((operand) => this.value(operand));
    return { pointer: this.remember("advance", sources, () => this.value(pointer)), offset };
  }

  value(value: IrValue): Virtual {
    const { selection } = this.#context.architecture;
    switch (value.kind) {
      case "name":
        return this.#names.get(value) ?? fail("UnknownError", "A kernel used a name before it had a value.");
      case "constant":
        return this.#constant(value.type, value.value);
      case "apply":
        return this.#apply(value);
      case "load":
        return this.#load(value);
      case "gather":
        return selection.gather(this, value.addresses, value.stored);
      case "lane":
        return selection.lane(this, value.vector.type, this.value(value.vector), value.lane);
      case "lanes": {
        const scalars = value.operands.map((operand) => this.value(operand));
        return selection.fromLanes(this, value.type as VectorType, scalars);
      }
      case "matrixSums":
        return this.matrixUnit.sums(this, value.row, value.vector);
      case "fold":
        return this.#fold(value);
      case "firstLanes":
        return this.pooled(`first ${value.count}`, "bool", (lane) => Number(lane < value.count));
      case "library": {
        const slots = this.pass(value.operands.map((operand) => this.hold(operand)));
        this.clobber();
        return selection.callLibrary(this, this.entryOf(value.name), slots);
      }
      case "region":
        return this.value(this.#simplified(value));
    }
  }

  #make(bank: Bank, bytes: number, home: Memory | undefined): Virtual {
    return { kind: "virtual", id: this.#count++, bank, bytes, home };
  }

  /** Puts a region's address in its place. */
  #simplified(value: IrValue): IrValue {
    if (value.kind !== "region") return value;
    const { region, offset, ports } = value;
    const address = this.#context.addresses.of(region);
    if (isVariable(region.length))
      return advance(
        loadScalar("int32", { pointer: HEAP_START, offset: address }, "int32") as IrValue as Pointer,
        offset,
      );
    return ports === undefined ? int(address + offset) : advance(ports, address + offset);
  }

  #constant(type: IrType, value: number | bigint): Virtual {
    if (!isVector(type) && !isFloatType(type)) return this.#context.architecture.selection.integer(this, type, value);
    const element = isVector(type) ? elementOf(type) : (type as Element);
    return this.pooled(Object.is(value, -0) ? "-0" : String(value), element, () => value);
  }

  #apply(node: Application): Virtual {
    const { type, primitive, operands } = node;
    if (primitive === "reinterpret" || (primitive === "convert" && type === operands[0].type))
      return this.value(operands[0]);
    const { selection } = this.#context.architecture;
    if (primitive === "upperHalf") return selection.swapRuns(this, this.value(operands[0]), this.vectorBytes / 2);
    const direct = selection.apply(this, node);
    if (direct !== undefined) return direct;
    const held = operands.map((operand) => this.hold(operand));
    return this.value(rewritten(node, held, this.vectorBytes));
  }

  #load({ type, address, stored, stride, count }: IrValue & { kind: "load" }): Virtual {
    const { selection } = this.#context.architecture;
    if (!isVector(type)) return selection.loadScalar(this, type, address, stored);
    if (stride === 0) return selection.broadcast(this, address, stored);
    if (stride === widthOf(stored)) return selection.loadWhole(this, address, stored);
    const addresses = range(count).map((lane) => past(address, lane * stride));
    return selection.gather(this, addresses, stored);
  }

  #fold({ type, primitive, vector, count }: IrValue & { kind: "fold" }): Virtual {
    let folded = this.value(vector);
    for (let half = count / 2; half >= 1; half /= 2) {
      const partners = this.#context.architecture.selection.swapRuns(this, folded, half * laneBytesOf(type));
      folded = this.value(applied(type, primitive, [this.named(type, folded), this.named(type, partners)]));
    }
    return folded;
  }
}
