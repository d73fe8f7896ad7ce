import {
  add,
  applied,
  constant,
  type IrType,
  type IrValue,
  isVector,
  isWide,
  less,
  mul,
  type Primitive,
  reinterpret,
  select,
  type Vector,
  type VectorType,
  xor,
} from "@sardonyx/compiler/ir";
import type { FunctionWriter } from "./function-writer.ts";
import { keepLowerHalves, shuffle, writeLaneByLane } from "./lanes.ts";
import { conversions, NOTHING, type Opcode, op, opcodes, vectorOp } from "./opcodes.ts";

type Application = IrValue & { readonly kind: "apply" };
type Sequence = (out: FunctionWriter, operands: readonly Vector[], node: Application) => void;

/** Two int16 of 1 in each lane. */
const ONES = constant("int32[]", 0x10001);

function instruction(out: FunctionWriter, opcode: Opcode, operands: readonly IrValue[]): void {
  for (const operand of operands) out.value(operand);
  if (opcode !== NOTHING) out.op(opcode);
}

/** Whether a node makes a mask from lanes of 64 bits. */
const comparesWide = (node: IrValue): node is Application =>
  node.kind === "apply" && node.type === "bool[]" && isWide(node.operands[0].type);

/** Leaves a mask whose lanes are as wide as those that were compared. */
function writeWideComparison(out: FunctionWriter, { primitive, operands }: Application): void {
  const opcode = opcodes[operands[0].type][primitive];
  // There is no order of uint64, but flipping the top bits gives that of int64.
  const flipped = (operand: IrValue): IrValue =>
    xor(reinterpret(operand as Vector, "int64[]"), constant("int64[]", 1n << 63n));
  if (opcode === undefined)
    writeWideComparison(out, applied("bool[]", primitive, operands.map(flipped)) as Application);
  else instruction(out, opcode, operands);
}

function writeMask(out: FunctionWriter, mask: IrValue, forType: IrType): void {
  if (isWide(forType) && comparesWide(mask)) writeWideComparison(out, mask);
  else instruction(out, isWide(forType) ? vectorOp.extendWords : NOTHING, [mask]);
}

const writeSelect: Sequence = (out, [condition, ifTrue, ifFalse], { type }) => {
  if (!isVector(type)) return instruction(out, op.select, [ifTrue, ifFalse, condition]);
  const isAnd = ifFalse.kind === "constant" && Object.is(Number(ifFalse.value), 0);
  instruction(out, NOTHING, isAnd ? [ifTrue] : [ifTrue, ifFalse]);
  writeMask(out, condition, type);
  out.op(isAnd ? vectorOp.and : vectorOp.bitselect);
};

const writeConvert: Sequence = (out, [x], { type }) => {
  const opcode = conversions[x.type]?.[type];
  if (opcode !== undefined) return instruction(out, opcode, [x]);
  if (x.type.startsWith("float") || type.startsWith("float"))
    return writeLaneByLane(out, type as VectorType, "convert", [x]);
  out.value(x);
  keepLowerHalves(out);
};

const extreme =
  (takesLess: boolean): Sequence =>
  (out, operands) => {
    const [a, b] = operands.map((operand) => out.hold(operand));
    out.value(takesLess ? select(less(a, b), a, b) : select(less(a, b), b, a));
  };

/** What takes several instructions, or none, on the types for which `opcodes` has nothing. */
const sequences: Readonly<Partial<Record<Primitive, Sequence>>> = {
  select: writeSelect,
  convert: writeConvert,
  reinterpret: (out, [x]) => out.value(x),
  min: extreme(true),
  quickMin: extreme(true),
  max: extreme(false),
  quickMax: extreme(false),
  upperHalf: (out, [x]) => shuffle(out, x, x, 8, [1]),
  joinHalves: (out, [a, b]) => shuffle(out, a, b, 8, [0, 2]),
  multiplyAdd(out, [a, b, sum]) {
    if (out.context.relaxedSimd) instruction(out, vectorOp.relaxedMadd, [a, b, sum]);
    else out.value(add(sum, mul(a, b)));
  },
  dotPairs(out, [a, b, sum]) {
    instruction(out, vectorOp.dotPairs, [sum, a, b]);
    out.op(opcodes["int32[]"].add as Opcode);
  },
  halfDotBytes(out, [a, b, sum]) {
    instruction(out, vectorOp.relaxedDot, [sum, b, a]);
    out.op(vectorOp.addPairs);
  },
  // The instruction that does all this by itself makes its ones anew each time, and is a quarter slower.
  dotBytes(out, [a, b, sum]) {
    instruction(out, vectorOp.relaxedDot, [sum, b, a]);
    instruction(out, vectorOp.dotPairs, [out.atStart(ONES)]);
    out.op(opcodes["int32[]"].add as Opcode);
  },
};

export function writePrimitive(out: FunctionWriter, node: Application): void {
  const { type, primitive, operands } = node;
  const shiftsByLanes = (primitive === "shiftLeft" || primitive === "shiftRight") && isVector(operands[1].type);
  const opcode = shiftsByLanes ? undefined : opcodes[operands[0].type][primitive];
  const sequence = sequences[primitive];
  if (comparesWide(node as IrValue)) {
    writeWideComparison(out, node);
    keepLowerHalves(out);
  } else if (opcode !== undefined) instruction(out, opcode, operands);
  else if (sequence !== undefined) sequence(out, operands as Vector[], node);
  else writeLaneByLane(out, type as VectorType, primitive, operands);
}
