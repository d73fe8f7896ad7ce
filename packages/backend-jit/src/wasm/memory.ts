import { type Access, type Address, type IrValue, isVector, type Stored } from "@sardonyx/compiler/ir";
import { dtypeInfo, range } from "@sardonyx/core/kit";
import type { FunctionWriter } from "./function-writer.ts";
import { shuffle } from "./lanes.ts";
import { type Opcode, vectorOp } from "./opcodes.ts";
import { VECTOR_BYTES } from "./pool.ts";

const SCALAR_ACCESS: Readonly<Record<Stored, readonly [load: Opcode, store: Opcode]>> = {
  int8: [0x2c, 0x3a],
  uint8: [0x2d, 0x3a],
  int16: [0x2e, 0x3b],
  uint16: [0x2f, 0x3b],
  int32: [0x28, 0x36],
  uint32: [0x28, 0x36],
  int64: [0x29, 0x37],
  uint64: [0x29, 0x37],
  float32: [0x2a, 0x38],
  float64: [0x2b, 0x39],
};

const widthOf = (stored: Stored): number => dtypeInfo[stored].bits / 8;
const past = ({ pointer, offset }: Address, bytes: number): Address => ({ pointer, offset: offset + bytes });

/** Makes 32-bit lanes of the narrow ones that lie side by side at the start of the vector on the stack. */
function extend(out: FunctionWriter, stored: Stored): void {
  const withoutSign = stored[0] === "u" ? 2 : 0;
  if (widthOf(stored) === 1) out.op(vectorOp.extendBytes + withoutSign);
  if (widthOf(stored) <= 2) out.op(vectorOp.extendPairs + withoutSign);
}

export function writeGather(out: FunctionWriter, addresses: readonly Address[], stored: Stored): void {
  const size = Math.log2(widthOf(stored));
  const upTo = (lane: number): void => {
    if (lane === 0) out.access(vectorOp.loadSplat + size, addresses[0]);
    else {
      out.access(vectorOp.loadLane + size, addresses[lane], () => upTo(lane - 1));
      out.raw([lane]);
    }
  };
  upTo(addresses.length - 1);
  extend(out, stored);
}

export function writeLoad(out: FunctionWriter, { type, address, stored, stride, count }: IrValue & Access): void {
  if (!isVector(type)) out.access(SCALAR_ACCESS[stored][0], address);
  else if (stride === 0) writeGather(out, [address], stored);
  else if (stride === widthOf(stored)) {
    out.access(vectorOp.load, address);
    extend(out, stored);
  } else
    writeGather(
      out,
      range(count).map((lane) => past(address, lane * stride)),
      stored,
    );
}

/** The vector with the low `width` bytes of its lanes side by side. */
function packed(out: FunctionWriter, vector: IrValue, width: number): IrValue {
  if (width >= 4) return out.hold(vector);
  const starts = range(4).map((lane) => (lane * 4) / width);
  shuffle(out, vector, vector, width, starts);
  return out.pop(vector.type);
}

export function writeStore(out: FunctionWriter, value: IrValue, { address, stored, stride, count }: Access): void {
  if (!isVector(value.type)) {
    out.access(SCALAR_ACCESS[stored][1], address, () => out.value(value));
    return;
  }
  const width = widthOf(stored);
  const source = packed(out, value, width);
  for (let lane = 0; lane < count; ) {
    const together = stride === width ? 2 ** Math.floor(Math.log2(count - lane)) : 1;
    const isWhole = together * width === VECTOR_BYTES;
    const opcode = isWhole ? vectorOp.store : vectorOp.storeLane + Math.log2(together * width);
    out.access(opcode, past(address, lane * stride), () => out.value(source));
    if (!isWhole) out.raw([lane / together]);
    lane += together;
  }
}
