import { fail } from "../../errors/index.ts";
import {
  type DType,
  elementCount,
  isBigInteger,
  isFloat,
  type Scalar,
  stridesOf,
  type Tensor,
} from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { resolveAxis } from "../dims.ts";
import { add, maximum, minimum, modulo, multiply, or } from "../elementwise/arithmetic.ts";
import { functionFor } from "../elementwise/map.ts";
import { copyRun, forEachRow, resolveIndex, type Slots, splitAtAxis } from "../strided.ts";
import { type Reduction, reductionOf } from "./gather-scatter.ts";

type Combine = (old: Scalar, update: Scalar) => Scalar;

const reducers = { add, mul: multiply, max: maximum, min: minimum };

function combiner(reduction: Exclude<Reduction, "mean">, output: Tensor): Combine {
  if (reduction === "none") return (_, update) => update;
  return functionFor(output, output.dtype === "bool" && reduction === "add" ? or : reducers[reduction]) as Combine;
}

function copyOfFirstInput(node: KernelContext): Tensor {
  const output = node.output(0);
  copyRun(node.tensor(0), 0, output, 0, output.data.length);
  return output;
}

/** Visits each update of a scatter, with its own flat position and that in the data. */
type Traversal = (visit: (position: number, dataPosition: number) => void) => void;

/** Of integers it is exact, and rounded down. */
function meanOf(dtype: DType, terms: readonly Scalar[]): Scalar {
  const count = terms.length;
  if (isFloat(dtype)) {
    const sum = (divisor: number): number => terms.reduce((total: number, term) => total + Number(term) / divisor, 0);
    return Number.isFinite(sum(1)) ? sum(1) / count : sum(count);
  }
  const sum = terms.reduce((total: bigint, term) => total + BigInt(term), 0n);
  const mean = (sum - modulo.bigint(sum, BigInt(count))) / BigInt(count);
  return isBigInteger(dtype) ? mean : Number(mean);
}

function scatter(node: KernelContext, forEachUpdate: Traversal): Tensor[] {
  const output = copyOfFirstInput(node);
  const [updates, to]: Slots[] = [node.tensor(2).data, output.data];
  const reduction = reductionOf(node);
  if (reduction !== "mean") {
    const combine = combiner(reduction, output);
    forEachUpdate((position, dataPosition) => {
      to[dataPosition] = combine(to[dataPosition], updates[position]);
    });
    return [output];
  }
  const groups: Scalar[][] = [];
  forEachUpdate((position, dataPosition) => {
    groups[dataPosition] ??= [to[dataPosition]];
    groups[dataPosition].push(updates[position]);
  });
  groups.forEach((terms, dataPosition) => {
    to[dataPosition] = meanOf(output.dtype, terms);
  });
  return [output];
}

/** Visits each index of GatherElements or ScatterElements, with its own flat position and that in the data. */
function forEachElement(node: KernelContext, visit: (position: number, dataPosition: number) => void): void {
  const { dims } = node.tensor(0);
  const indices = node.tensor(1);
  const axis = resolveAxis(node.attributes.int("axis"), dims.length);
  const strides = stridesOf(dims);
  const length = indices.dims[dims.length - 1];
  const step = axis === dims.length - 1 ? 0 : 1;
  forEachRow(indices.dims, [strides.with(axis, 0)], (start, [offset]) => {
    for (let i = 0; i < length; i++) {
      visit(start + i, offset + i * step + resolveIndex(indices.data[start + i], dims[axis]) * strides[axis]);
    }
  });
}

export function gatherElementsKernel(node: KernelContext): Tensor[] {
  const output = node.output(0);
  const [from, to]: Slots[] = [node.tensor(0).data, output.data];
  forEachElement(node, (position, dataPosition) => {
    to[position] = from[dataPosition];
  });
  return [output];
}

export function scatterElementsKernel(node: KernelContext): Tensor[] {
  return scatter(node, (visit) => forEachElement(node, visit));
}

/** Visits each slice that GatherND or ScatterND names, with where it starts among those slices and in the data. */
function forEachSlice(node: KernelContext, visit: (start: number, dataStart: number, length: number) => void): void {
  const { dims } = node.tensor(0);
  const indices = node.tensor(1);
  const batchRank = node.attributes.int("batch_dims", 0);
  const depth = indices.dims[indices.dims.length - 1];
  const length = elementCount(dims.slice(batchRank + depth));
  if (depth === 0 && length === 0) return;
  const slicesPerBatch = elementCount(indices.dims.slice(batchRank, -1));
  const count = elementCount(indices.dims.slice(0, -1));
  for (let slice = 0; slice < count; slice++) {
    let position = Math.floor(slice / slicesPerBatch);
    for (let i = 0; i < depth; i++) {
      const size = dims[batchRank + i];
      position = position * size + resolveIndex(indices.data[slice * depth + i], size);
    }
    visit(slice * length, position * length, length);
  }
}

export function gatherNDKernel(node: KernelContext): Tensor[] {
  const data = node.tensor(0);
  const output = node.output(0);
  forEachSlice(node, (start, dataStart, length) => copyRun(data, dataStart, output, start, length));
  return [output];
}

export function scatterNDKernel(node: KernelContext): Tensor[] {
  return scatter(node, (visit) =>
    forEachSlice(node, (start, dataStart, length) => {
      for (let i = 0; i < length; i++) visit(start + i, dataStart + i);
    }),
  );
}

export function tensorScatterKernel(node: KernelContext): Tensor[] {
  const output = copyOfFirstInput(node);
  const update = node.tensor(1);
  if (update.data.length === 0) return [output];
  const axis = resolveAxis(node.attributes.int("axis"), output.dims.length);
  const [outer, size, inner] = splitAtAxis(output.dims, axis);
  const length = update.dims[axis];
  const wraps = node.attributes.string("mode") === "circular";
  const starts = node.numbers(2);
  for (let block = 0; block < outer; block++) {
    const start = starts?.[Math.floor(block / (outer / output.dims[0]))] ?? 0;
    if (start < 0 || (!wraps && start + length > size)) {
      fail("IndexOutOfRange", `${length} positions from ${start} on do not lie in a cache of length ${size}.`);
    }
    for (let i = 0; i < length; i++) {
      copyRun(update, (block * length + i) * inner, output, (block * size + ((start + i) % size)) * inner, inner);
    }
  }
  return [output];
}
