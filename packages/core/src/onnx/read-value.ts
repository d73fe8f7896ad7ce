import { defaultLimits, fail, inContext } from "../errors/index.ts";
import { isTensor, type Scalar, type Value, type ValueType } from "../tensor/index.ts";
import { decodeText } from "./bytes.ts";
import { decode } from "./decode.ts";
import { readSparseTensor, readTensor, type TensorContext } from "./read-tensor.ts";
import type { Proto } from "./schema.ts";

const context: TensorContext = { limits: defaultLimits };

function readSequence(proto: Proto<"Sequence"> = {}): Value[] {
  return (
    proto.tensors?.map((tensor) => readTensor(tensor, context).tensor) ??
    proto.sparseTensors?.map((tensor) => readSparseTensor(tensor, context).tensor) ??
    proto.sequences?.map(readSequence) ??
    proto.maps?.map(readMap) ??
    proto.optionals?.map(readOptional) ??
    []
  );
}

function readOptional(proto: Proto<"Sequence">): Value {
  return readSequence(proto)[0] ?? null;
}

function readMap(proto: Proto<"Map">): Value {
  const keys: (string | bigint)[] = proto.stringKeys?.map(decodeText) ?? proto.keys?.map(BigInt) ?? [];
  const values = readSequence(proto.values);
  if (keys.length !== values.length) fail("ONNXParseError", `it has ${keys.length} keys but ${values.length} values.`);
  const unwrap = (value: Value): Value | Scalar => (isTensor(value) && value.dims.length === 0 ? value.data[0] : value);
  return new Map(keys.map((key, i) => [key, unwrap(values[i])]));
}

/**
 * Reads a TensorProto, SequenceProto, OptionalProto or MapProto; the bytes do not say which, so `type` must. Narrow
 * floats come as values, and a tensor may be a view of `bytes`.
 */
export function readValue(bytes: Uint8Array, type?: Pick<ValueType, "kind">): Value {
  try {
    if (type?.kind === "sequence") return readSequence(decode("Sequence", bytes, defaultLimits));
    if (type?.kind === "optional") return readOptional(decode("Sequence", bytes, defaultLimits));
    if (type?.kind === "map") return readMap(decode("Map", bytes, defaultLimits));
    return readTensor(decode("Tensor", bytes, defaultLimits), context).tensor;
  } catch (error) {
    throw inContext(error, `Reading a stored ${type?.kind ?? "tensor"}`, "ONNXParseError");
  }
}
