// The typing rules of the kernel IR. A backend must implement all that they allow, and the kernels use nothing else.

import { fail } from "@sardonyx/core/kit";
import {
  type Access,
  type Element,
  elementOf,
  type IrType,
  type IrValue,
  isVector,
  isWide,
  type MatrixOperation,
  type Name,
  type Primitive,
  type Routine,
  type Statement,
  type Stored,
  vectorOf,
} from "../ir/index.ts";
import { isAmongPorts } from "../program/region.ts";
import type { ByteProduct, Target } from "../target.ts";

/** The type of a result, and then of each operand. */
export type Signature = readonly IrType[];

const FLOATS: readonly Element[] = ["float32", "float64"];
const INTEGERS: readonly Element[] = ["int32", "uint32", "int64", "uint64"];
const NUMBERS = [...FLOATS, ...INTEGERS];
const [floatVectors, integerVectors, numberVectors] = [FLOATS, INTEGERS, NUMBERS].map((each) => each.map(vectorOf));
const allVectors: readonly IrType[] = [...numberVectors, "bool[]"];
const anyIntegers: readonly IrType[] = [...INTEGERS, ...integerVectors];

const truthOf = (type: IrType): IrType => (isVector(type) ? "bool[]" : "bool");
const unary = (types: readonly IrType[]): Signature[] => types.map((type) => [type, type]);
const binary = (types: readonly IrType[]): Signature[] => types.map((type) => [type, type, type]);
const pairs = (types: readonly IrType[]): Signature[] =>
  types.flatMap((to) => types.filter((from) => from !== to).map((from) => [to, from]));

const arithmetic = binary([...floatVectors, ...anyIntegers]);
const logic = binary([...anyIntegers, "bool", "bool[]"]);
const shifts = [...binary(anyIntegers), ...integerVectors.map((type): Signature => [type, type, "int32"])];
const comparisons = [...NUMBERS, ...allVectors].map((type): Signature => [truthOf(type), type, type]);
const dots: Signature[] = [["int32[]", "int32[]", "int32[]", "int32[]"]];

/** Scalars are for addresses, indices and the library, so only integers have arithmetic. False comes before true. */
export const signatures: Readonly<Record<Primitive, readonly Signature[]>> = {
  add: arithmetic,
  sub: arithmetic,
  mul: arithmetic,
  div: arithmetic,
  rem: binary(anyIntegers),
  neg: unary(numberVectors),
  abs: unary([...floatVectors, "int32[]", "int64[]"]),
  multiplyAdd: [["float32[]", "float32[]", "float32[]", "float32[]"]],
  dotPairs: dots,
  dotBytes: dots,
  dotSignedBytes: dots,
  halfDotBytes: dots,
  sqrt: unary(floatVectors),
  ceil: unary(floatVectors),
  floor: unary(floatVectors),
  round: unary(floatVectors),
  min: binary(allVectors),
  max: binary(allVectors),
  quickMin: binary(allVectors),
  quickMax: binary(allVectors),
  and: logic,
  or: logic,
  xor: logic,
  not: unary([...integerVectors, "bool", "bool[]"]),
  shiftLeft: shifts,
  shiftRight: shifts,
  equal: comparisons,
  notEqual: comparisons,
  less: comparisons,
  lessOrEqual: comparisons,
  select: [...INTEGERS, ...allVectors].map((type) => [type, truthOf(type), type, type]),
  convert: [...pairs(NUMBERS), ...pairs(numberVectors), ["int32", "bool"], ["int32[]", "bool[]"]],
  reinterpret: pairs(numberVectors).filter(([to, from]) => isWide(to) === isWide(from)),
  upperHalf: unary(["float32[]"]),
  joinHalves: binary(["float32[]"]),
  advance: [["pointer", "pointer", "int32"]],
};

const allowed = new Set(Object.entries(signatures).flatMap(([name, all]) => all.map((types) => `${name} ${types}`)));

export const bytePrimitives: Readonly<Record<ByteProduct, readonly Primitive[]>> = {
  none: [],
  saturating: ["dotBytes", "halfDotBytes"],
  unsigned: ["dotBytes"],
  signed: ["dotSignedBytes"],
};

class Checker {
  readonly #target: Target;
  readonly #routine: Routine;
  readonly #inScope: Set<Name>;
  #isMatrixOpen = false;

  constructor(target: Target, routine: Routine) {
    this.#target = target;
    this.#routine = routine;
    this.#inScope = new Set(routine.names.slice(0, routine.parameterCount));
  }

  block(body: readonly Statement[], result?: IrValue): void {
    for (const statement of body) this.#statement(statement);
    if (result !== undefined) this.#value(result, "int32");
    for (const statement of body) if (statement.kind === "let") this.#inScope.delete(statement.name);
  }

  #expect(holds: boolean, rule: string): void {
    if (!holds) fail("UnknownError", `The routine "${this.#routine.label}" breaks the rule that ${rule}.`);
  }

  #lanes(type: IrType, count: number): void {
    const most = isVector(type) ? this.#target.lanes / (isWide(type) ? 2 : 1) : 1;
    this.#expect(count >= 1 && count <= most, `${type} has ${most} lanes, and not ${count}`);
  }

  #holds(type: IrType, stored: Stored): void {
    const element = stored.endsWith("int8") || stored.endsWith("int16") ? "int32" : stored;
    this.#expect((isVector(type) ? elementOf(type) : type) === element, `${stored} is held as ${element}, not ${type}`);
  }

  #access(type: IrType, { address, stored, count }: Access): void {
    this.#value(address.pointer, "pointer");
    this.#holds(type, stored);
    this.#lanes(type, count);
  }

  #primitive(primitive: Primitive, types: Signature): void {
    this.#expect(allowed.has(`${primitive} ${types}`), `${primitive} makes no ${types[0]} of ${types.slice(1)}`);
    const isOwn = bytePrimitives[this.#target.byteProduct].includes(primitive);
    this.#expect(!primitive.endsWith("Bytes") || isOwn, "a target multiplies bytes in one way at most");
  }

  #value(value: IrValue, expected: IrType = value.type): void {
    const { type } = value;
    this.#expect(type === expected, `a ${type} is no ${expected}`);
    if (value.kind === "name") this.#expect(this.#inScope.has(value), "a name is used only within its block");
    if (value.kind === "load") this.#access(type, value);
    if (value.kind === "firstLanes") this.#lanes(type, value.count);
    if (value.kind === "matrixSums") this.#value(value.row, "int32");
    if (value.kind === "region") this.#expect(!value.ports !== isAmongPorts(value.region), "ports have a set");
    if (value.kind === "library") for (const operand of value.operands) this.#value(operand, "float64");
    if (value.kind === "apply") {
      for (const operand of value.operands) this.#value(operand);
      this.#primitive(value.primitive, [type, ...value.operands.map((operand) => operand.type)]);
    }
    if (value.kind === "gather") {
      const { addresses, stored } = value;
      for (const address of addresses) this.#access(type, { address, stored, stride: 0, count: addresses.length });
    }
    if (value.kind === "lanes") {
      for (const operand of value.operands) this.#value(operand, value.operands[0].type);
      this.#lanes(type, value.operands.length);
    }
    if (value.kind === "lane" || value.kind === "fold") {
      this.#value(value.vector);
      this.#lanes(value.vector.type, value.kind === "lane" ? value.lane + 1 : value.count);
      if (value.kind === "fold") this.#primitive(value.primitive, [type, type, type]);
    }
  }

  #matrix(operation: MatrixOperation): void {
    this.#expect(this.#target.hasMatrixUnit === true, "only some targets have a matrix unit");
    this.#expect(this.#isMatrixOpen !== (operation.step === "open"), "the matrix unit is opened once, before its use");
    this.#isMatrixOpen = operation.step !== "close";
    if (operation.step === "open")
      this.#expect(operation.rows <= 32 && operation.depth <= 16, "the matrix unit takes 32 rows of 16 lanes");
    for (const { address, stride } of operation.step === "add" ? [operation.left, operation.right] : []) {
      this.#value(address.pointer, "pointer");
      this.#value(stride, "int32");
    }
  }

  #call(routine: Routine, operands: readonly IrValue[]): void {
    this.#expect(!this.#isMatrixOpen, "the matrix unit is closed before a call");
    this.#expect(operands.length === routine.parameterCount, "a call gives every parameter");
    for (const [i, operand] of operands.entries()) this.#value(operand, routine.names[i].type);
    checkRoutines(this.#target, routine);
  }

  #statement(statement: Statement): void {
    if (statement.kind === "let" || statement.kind === "set") {
      this.#value(statement.value, statement.name.type);
      if (statement.kind === "let") this.#inScope.add(statement.name);
      else this.#value(statement.name);
    }
    if (statement.kind === "store") {
      this.#value(statement.value);
      this.#access(statement.value.type, statement);
    }
    if (statement.kind === "prefetch") {
      this.#expect(this.#target.prefetches, "only some targets prefetch");
      this.#value(statement.address.pointer, "pointer");
    }
    if (statement.kind === "matrix") this.#matrix(statement.operation);
    if (statement.kind === "call") this.#call(statement.routine, statement.operands);
    if (statement.kind === "share")
      this.#call(statement.routine, [statement.ports, statement.round, statement.count, statement.count]);
    if (statement.kind === "repeat") this.#value(statement.count, "int32");
    if ("condition" in statement) this.#value(statement.condition, "bool");
    if ("body" in statement) this.block(statement.body);
    if (statement.kind === "if") this.block(statement.otherwise);
  }
}

/** Throws if a routine that `entry` reaches is not well typed for the target. */
export function checkRoutines(target: Target, entry: Routine): void {
  new Checker(target, entry).block(entry.body, entry.result);
}
