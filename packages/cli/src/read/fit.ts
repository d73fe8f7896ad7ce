import type { Dims, Value } from "@sardonyx/core";
import { dtypeInfo, elementCount, fail, formatDims, isFixed, quote, tensorType } from "@sardonyx/core/kit";
import { arrayClassName, fitsDims, toValue, withoutOptional } from "@sardonyx/core/tooling";
import type { Elements, Given, WantedInput } from "./reader.ts";

const squeezed = (dims: readonly number[]): number[] => dims.filter((dim) => dim !== 1);

/** The elements in one item of the batch, where that is fixed. */
export function sampleSize(dims: Dims | null): number | undefined {
  const sample = dims?.slice(1);
  return isFixed(sample) ? elementCount(sample) : undefined;
}

/** Whether the two differ only in axes of size 1, or `given` is the other laid flat. Neither can reorder elements. */
function isSameData(given: readonly number[], wanted: Dims): wanted is readonly number[] {
  if (!isFixed(wanted) || elementCount(given) !== elementCount(wanted)) return false;
  return squeezed(given).length <= 1 || fitsDims(squeezed(given), squeezed(wanted));
}

/** The dims of one run's share of the data. They hold less than all of it where a fixed input is given several rows. */
function dimsOfRun(given: readonly number[], declared: Dims | null): readonly number[] | undefined {
  if (fitsDims(given, declared) || declared === null) return given;
  const [batch, ...sample] = declared;
  const isBatchOpen = declared.length > 0 && typeof batch !== "number";
  const one = isBatchOpen ? [1, ...sample] : declared;
  if (isSameData(given, one)) return one;
  const [rows, ...row] = given;
  if (given.length > 0 && isBatchOpen && isSameData(row, sample)) return [rows, ...sample];
  if (rows === batch && isSameData(row, sample)) return [rows, ...sample];
  if (rows > 1 && isSameData(row, declared)) return declared;
  const padded = [...new Array<number>(Math.max(0, declared.length - given.length)).fill(1), ...given];
  if (fitsDims(padded, declared)) return padded;
  // A list, whether a row or a column, fills the last open axis.
  const axis = declared.findLastIndex((dim) => typeof dim !== "number");
  const list = declared.map((_, i) => (i === axis ? elementCount(given) : 1));
  return squeezed(given).length <= 1 && axis >= 0 && fitsDims(list, declared) ? list : undefined;
}

/** The library takes a typed array only of the input's own class, and checks each element of a plain one. */
function convertible(data: ArrayLike<unknown>, { dtype }: WantedInput): ArrayLike<unknown> {
  const isOwnClass =
    dtype !== null && dtypeInfo[dtype].bits >= 32 && arrayClassName(data) === dtypeInfo[dtype].storage?.name;
  return isOwnClass || Array.isArray(data) ? data : Array.from(data);
}

function fitElements({ dims: given, data, dtype, advice }: Elements, target: WantedInput): Value[] {
  const owner = `The input ${quote(target.name)}`;
  const problem = `${owner} has the dims ${formatDims(target.dims)}, but the data has ${formatDims(given)}.`;
  const dims = dimsOfRun(given, target.dims) ?? fail("DimensionMismatch", advice ? `${problem} ${advice}` : problem);
  const type = tensorType(target.dtype ?? dtype ?? "float32", dims);
  const elements = convertible(data, target) as unknown[];
  const size = elementCount(dims);
  if (size === elementCount(given)) return [toValue(elements, type, owner, dims)];
  return Array.from({ length: given[0] }, (_, run) =>
    toValue(elements.slice(run * size, (run + 1) * size), type, owner, dims),
  );
}

export function takesTensor({ type }: WantedInput): boolean {
  return ["tensor", "unknown"].includes(withoutOptional(type).kind);
}

/** What a file holds as the input takes it: one value for each run. */
export function fit(given: Given, target: WantedInput): Value[] {
  if ("ready" in given) return [given.ready];
  if (takesTensor(target)) return fitElements(given, target);
  return fail("InvalidDType", `The input ${quote(target.name)} is not a tensor, so it takes a .json or a .pb file.`);
}
