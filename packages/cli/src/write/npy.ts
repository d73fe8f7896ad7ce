import type { Value } from "@sardonyx/core";
import { asStored, fail, formatType, isTensor, quote, typeOfValue } from "@sardonyx/core/internal";
import { dump } from "npyjs";
import { NPY_DTYPES } from "../read/npy.ts";

function toNpy(name: string, value: Value): Uint8Array {
  if (!isTensor(value) || value.dtype === "string") {
    const problem = `The output ${quote(name)} is ${formatType(typeOfValue(value))}, but .npy is for tensors of numbers.`;
    return fail("InvalidDType", `${problem} Save as .json or .csv, or choose outputs with --output.`);
  }
  // A dtype that NumPy lacks is saved as the array that holds its values.
  const [dtype] = [...NPY_DTYPES].find(([, known]) => known === value.dtype) ?? [];
  const { data } = dtype === "f2" ? asStored(value) : value;
  return new Uint8Array(dump(data as Float32Array, [...value.dims], { dtype: dtype as "f4" }));
}

/** With several outputs, `out.npy` becomes `out.0.logits.npy` and so on. Only a name's plainest letters reach a path. */
export function npyFiles(path: string, outputs: ReadonlyMap<string, Value>): Map<string, Uint8Array> {
  const pathOf = (name: string, i: number): string =>
    outputs.size === 1 ? path : path.replace(/\.npy$/i, `.${i}.${name.replace(/[^\w-]+/g, "_").slice(0, 80)}$&`);
  return new Map(Array.from(outputs, ([name, value], i) => [pathOf(name, i), toNpy(name, value)]));
}
