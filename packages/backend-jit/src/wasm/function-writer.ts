import type { Address, IrType, IrValue, Name, Routine } from "@sardonyx/compiler/ir";
import type { Addresses } from "@sardonyx/host";
import { pushSigned, pushUnsigned } from "./bytes.ts";
import { type Opcode, op, PREFIX_UNIT, typeCodeOf } from "./opcodes.ts";
import type { ConstantPool } from "./pool.ts";

/** What the functions of one module share. */
export interface ModuleContext {
  readonly relaxedSimd: boolean;
  readonly addresses: Addresses;
  readonly pool: ConstantPool;
}

/** The instructions of one function so far. A routine's names are its first locals. */
export class FunctionWriter {
  readonly context: ModuleContext;
  readonly #write: (out: FunctionWriter, value: IrValue) => void;
  readonly #parameterCount: number;
  readonly #locals: Name[];
  readonly #atStart = new Map<IrValue, Name>();
  #bytes: number[] = [];

  constructor(context: ModuleContext, routine: Routine, write: (out: FunctionWriter, value: IrValue) => void) {
    this.context = context;
    this.#write = write;
    this.#parameterCount = routine.parameterCount;
    this.#locals = [...routine.names];
  }

  /** Leaves a value on the stack. */
  value(value: IrValue): void {
    if (value.kind === "name") this.op(op.localGet, value.id);
    else this.#write(this, value);
  }

  /** An instruction, with its immediate if it has an unsigned one. */
  op(opcode: Opcode, immediate?: number): void {
    const bytes = this.#bytes;
    if (opcode < PREFIX_UNIT) bytes.push(opcode);
    else {
      bytes.push(Math.floor(opcode / PREFIX_UNIT));
      pushUnsigned(bytes, opcode % PREFIX_UNIT);
    }
    if (immediate !== undefined) pushUnsigned(bytes, immediate);
  }

  raw(bytes: readonly number[]): void {
    this.#bytes.push(...bytes);
  }

  int(value: number): void {
    this.#bytes.push(op.i32Const);
    pushSigned(this.#bytes, value | 0);
  }

  /** A load or a store. `writeOperand` leaves what it takes beside the address. */
  access(opcode: Opcode, { pointer, offset }: Address, writeOperand?: () => void): void {
    this.value(pointer);
    // The offset in an instruction cannot be negative.
    if (offset < 0) {
      this.int(offset);
      this.op(op.i32Add);
    }
    writeOperand?.();
    this.op(opcode, 0);
    pushUnsigned(this.#bytes, Math.max(offset, 0));
  }

  /** Moves the top of the stack to a new local. */
  pop<Type extends IrType>(type: Type): Name<Type> {
    const name = this.#declare(type);
    this.op(op.localSet, name.id);
    return name;
  }

  /** A form of `value` that may be used many times. */
  hold<Type extends IrType>(value: IrValue<Type>): IrValue<Type> {
    if (value.kind === "name" || value.kind === "constant") return value;
    this.value(value);
    return this.pop(value.type);
  }

  /** A constant that is loaded once, when the function starts. */
  atStart(value: IrValue): Name {
    const name = this.#atStart.get(value) ?? this.#declare(value.type);
    this.#atStart.set(value, name);
    return name;
  }

  /** The function's entry in the code section, without its length. */
  finish(): number[] {
    const body = this.#bytes;
    this.#bytes = pushUnsigned([], this.#locals.length - this.#parameterCount);
    for (const { type } of this.#locals.slice(this.#parameterCount)) this.#bytes.push(1, typeCodeOf(type));
    for (const [value, { id }] of this.#atStart) {
      this.value(value);
      this.op(op.localSet, id);
    }
    return this.#bytes.concat(body, op.end);
  }

  #declare<Type extends IrType>(type: Type): Name<Type> {
    const name: Name<Type> = { kind: "name", type, id: this.#locals.length };
    this.#locals.push(name);
    return name;
  }
}
