import { isVariable } from "@sardonyx/compiler";
import {
  elementOf,
  type IrValue,
  int,
  isVector,
  loadScalar,
  type Pointer,
  type VectorType,
} from "@sardonyx/compiler/ir";
import { range } from "@sardonyx/core/kit";
import { pushSignedBig } from "./bytes.ts";
import type { FunctionWriter } from "./function-writer.ts";
import { laneBytesOf, writeFold, writeLane, writeLanes } from "./lanes.ts";
import { writeGather, writeLoad } from "./memory.ts";
import { LIBRARY } from "./module.ts";
import { op, vectorOp } from "./opcodes.ts";
import { bytesFor, VECTOR_BYTES } from "./pool.ts";
import { writePrimitive } from "./primitives.ts";

const ADDRESS_ZERO = int(0) as IrValue as Pointer;

function writePooled(
  out: FunctionWriter,
  type: VectorType,
  key: string,
  laneAt: (lane: number) => number | bigint,
): void {
  const element = elementOf(type);
  const found = out.context.pool.find(key, () => {
    const lanes = range(VECTOR_BYTES / laneBytesOf(type)).map(laneAt);
    return element === "bool"
      ? bytesFor(
          "int32",
          lanes.map((truth) => (truth ? -1 : 0)),
        )
      : bytesFor(element, lanes);
  });
  if (typeof found === "number") out.access(vectorOp.load, { pointer: ADDRESS_ZERO, offset: found });
  else {
    out.op(vectorOp.const);
    out.raw(found);
  }
}

function writeConstant(out: FunctionWriter, { type, value }: IrValue & { kind: "constant" }): void {
  if (isVector(type)) writePooled(out, type, `${type}${Object.is(value, -0) ? "-0" : value}`, () => value);
  else if (type === "int64" || type === "uint64")
    out.raw(pushSignedBig([op.i64Const], BigInt.asIntN(64, BigInt(value))));
  else if (type === "float32" || type === "float64")
    out.raw([type === "float32" ? op.f32Const : op.f64Const, ...bytesFor(type, [value])]);
  else out.int(Number(value));
}

function writeRegion(out: FunctionWriter, { region, offset, ports }: IrValue & { kind: "region" }): void {
  const address = out.context.addresses.of(region);
  const word = (): IrValue => loadScalar("int32", { pointer: ADDRESS_ZERO, offset: address }, "int32");
  const base = isVariable(region.length) ? word() : ports;
  out.int(isVariable(region.length) ? offset : address + offset);
  if (base === undefined) return;
  out.value(base);
  out.op(op.i32Add);
}

/** Leaves a value on the stack. */
export function writeValue(out: FunctionWriter, value: IrValue): void {
  switch (value.kind) {
    case "apply":
      writePrimitive(out, value);
      break;
    case "load":
      writeLoad(out, value);
      break;
    case "constant":
      writeConstant(out, value);
      break;
    case "gather":
      writeGather(out, value.addresses, value.stored);
      break;
    case "lane":
      writeLane(out, value.vector, value.lane);
      break;
    case "lanes":
      writeLanes(out, value.type as VectorType, value.operands);
      break;
    case "fold":
      writeFold(out, value.primitive, value.vector, value.count);
      break;
    case "firstLanes":
      writePooled(out, "bool[]", `first${value.count}`, (lane) => Number(lane < value.count));
      break;
    case "library":
      for (const operand of value.operands) out.value(operand);
      out.op(op.call, LIBRARY.indexOf(value.name));
      break;
    case "region":
      writeRegion(out, value);
      break;
  }
}
