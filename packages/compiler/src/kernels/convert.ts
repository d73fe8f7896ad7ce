import { type DType, isFloat } from "@sardonyx/core/kit";
import { convert, notEqual } from "../ir/primitives.ts";
import { vectorOf } from "../ir/types.ts";
import { laneOf, type Vector } from "../ir/values.ts";
import { type Emitter, elementFor, laneByLane, splat } from "./emitter.ts";
import { narrowTo } from "./narrow.ts";

/** A float that is too large for an integer of 32 bits goes by way of int64, and wraps, unless it is a float32 for an int32. */
function convertNumbers(emit: Emitter, from: DType, to: DType, x: Vector): Vector {
  const element = elementFor(to);
  const isWrapped = element === "uint32" ? isFloat(from) : element === "int32" && from === "float64";
  if (!isWrapped) return convert(x, vectorOf(element));
  return laneByLane(emit, (lane) => convert(convert(laneOf(x, lane), "int64"), element));
}

/** ONNX's Cast, on a vector that has a name. */
export function castLanes(emit: Emitter, from: DType, to: DType, x: Vector): Vector {
  if (to === "bool") return notEqual(x, splat(from, 0));
  if (from === "bool") return castLanes(emit, "int32", to, convert(x, "int32[]"));
  return narrowTo(emit, to, convertNumbers(emit, from, to, x));
}
