import { type Constant, dtypeInfo, sameDims } from "../tensor/index.ts";
import { encodeText } from "./bytes.ts";
import type { ExternalRange } from "./read-tensor.ts";
import { EXTERNAL_DATA_LOCATION, type Proto } from "./schema.ts";
import { SparseBytes } from "./sparse.ts";
import { writeEntries } from "./types.ts";

/** Says where a tensor's bytes lie outside the model, or nothing to keep them inside. */
export type PlaceTensor = (constant: Constant) => ExternalRange | undefined;

/** Smaller tensors stay inside, where engines' shape inference can read those that hold shapes and axes. */
const LEAST_EXTERNAL_BYTES = 1024;

export function writeTensor(constant: Constant, name?: string, place?: PlaceTensor): Proto<"Tensor"> {
  const head = { name, dims: constant.dims, dtype: dtypeInfo[constant.dtype].code };
  if (constant.dtype === "string") return { ...head, stringData: (constant.tensor.data as string[]).map(encodeText) };
  const range = constant.byteLength < LEAST_EXTERNAL_BYTES ? undefined : place?.(constant);
  if (range === undefined) return { ...head, rawData: constant.bytes };
  const externalData = writeEntries(Object.entries(range).map(([key, value]) => [key, String(value)]));
  return { ...head, externalData, dataLocation: EXTERNAL_DATA_LOCATION };
}

/** Nothing, unless the constant was read from a sparse tensor. */
export function writeSparseTensor({ deferred, dims }: Constant, name?: string): Proto<"SparseTensor"> | undefined {
  if (!(deferred instanceof SparseBytes) || !sameDims(dims, deferred.dims)) return undefined;
  return { values: writeTensor(deferred.values, name), indices: writeTensor(deferred.indices), dims };
}
