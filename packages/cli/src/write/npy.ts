import type { Value } from "@sardonyx/core";
import { asValues, Constant, dtypeInfo, fail, formatType, quote } from "@sardonyx/core/kit";
import { isTensor, typeOfValue } from "@sardonyx/core/tooling";
import { NPY_DTYPES, NPY_MAGIC } from "../read/npy.ts";

/** The elements start at a multiple of this. */
const ALIGNMENT = 64;

function headerOf(code: string, dims: readonly number[]): Buffer {
  const shape = dims.map((dim) => `${dim},`).join(" ");
  const text = `${NPY_MAGIC}\x01\0\0\0{'descr': '<${code}', 'fortran_order': False, 'shape': (${shape})}`;
  const header = Buffer.from(`${text.padEnd(Math.ceil((text.length + 1) / ALIGNMENT) * ALIGNMENT - 1)}\n`, "latin1");
  header.writeUInt16LE(header.length - 10, 8);
  return header;
}

function toNpy(name: string, value: Value): Uint8Array {
  if (!isTensor(value) || value.dtype === "string") {
    const problem = `The output ${quote(name)} is ${formatType(typeOfValue(value))}, but .npy is for tensors of numbers.`;
    return fail("InvalidDType", `${problem} Save as .json or .csv, or choose outputs with --output.`);
  }
  // A dtype that NumPy lacks is saved as the one whose array holds its values.
  const { dims, data } = asValues(value);
  const known = [...NPY_DTYPES];
  const [code, dtype] =
    known.find(([, dtype]) => dtype === value.dtype) ??
    known.findLast(([, dtype]) => dtypeInfo[dtype].storage === data.constructor) ??
    fail("InvalidDType", `NumPy has no type for the output ${quote(name)}, which is ${value.dtype}.`);
  return Buffer.concat([headerOf(code, dims), Constant.fromTensor({ dtype, dims, data }).bytes]);
}

/** With several outputs, `out.npy` becomes `out.0.logits.npy` and so on. Only a name's plainest letters reach a path. */
export function npyFiles(path: string, outputs: ReadonlyMap<string, Value>): Map<string, Uint8Array> {
  const pathOf = (name: string, i: number): string =>
    outputs.size === 1 ? path : path.replace(/\.npy$/i, `.${i}.${name.replace(/[^\w-]+/g, "_").slice(0, 80)}$&`);
  return new Map(Array.from(outputs, ([name, value], i) => [pathOf(name, i), toNpy(name, value)]));
}
