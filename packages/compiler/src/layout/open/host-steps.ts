// The steps that the host does in JavaScript, between kernels.
import {
  asStored,
  asValues,
  checkLimit,
  type DType,
  dtypeInfo,
  elementCount,
  evaluateNode,
  fail,
  formatDims,
  isFixed,
  type Node,
  sameDims,
  type Tensor,
  type TypedArray,
  tensorOf,
  traitsOf,
} from "@sardonyx/core/kit";
import { load } from "../../program/expression.ts";
import type { HostStep } from "../../program/steps.ts";
import { denseView, strideOf, type View } from "../../program/view.ts";
import { phaseOf, type Size, type Sizes, type Variable } from "../../sizes/size.ts";
import { type Block, dtypeOf, type Layout, needsFixed } from "../layout.ts";

/** Stands for the size that data gives, where the compiler must choose before it has seen any. */
const TYPICAL_COUNT = 200;

export function addHostStep(layout: Layout, step: Omit<HostStep, "kind" | "nodes">): void {
  const dense = (view: View): View => {
    const { strides } = denseView(view.region, view.dims);
    const isDense =
      !view.advance && view.dims.every((size, axis) => size === 1 || strideOf(view, axis) === strides[axis]);
    return isDense ? view : layout.write(layout.allocate(view.region.dtype, view.dims), load(view));
  };
  const inputs = step.inputs.map(dense);
  layout.block.steps.push({ ...step, kind: "host", nodes: layout.names(), inputs });
}

type Pattern = readonly (Size | undefined)[];

/** Regions whose dims have a new symbol wherever a pattern has a gap, and the way to bind those from real dims. */
function openViews(layout: Layout, dtypes: readonly DType[], patterns: readonly Pattern[], isRewritten = false) {
  const phase = patterns.some((pattern) => pattern.includes(undefined)) ? layout.open.newPhase() : undefined;
  const symbol = (): Variable => layout.open.symbol(phase ?? 0, TYPICAL_COUNT);
  const dims = patterns.map((pattern) => pattern.map((size) => size ?? symbol()));
  const outputs = dims.map((sizes, i) => layout.allocate(dtypes[i], sizes, undefined, { isRewritten }));
  const resultOf = (tensors: readonly Tensor[]) => ({
    sizes: patterns.flatMap((pattern, i) => tensors[i].dims.filter((_, axis) => pattern[axis] === undefined)),
    outputs: tensors.map(({ data }) => data as TypedArray),
  });
  return { step: { outputs, ...(phase !== undefined && { phase }) }, resultOf };
}

/** Runs a node on its reference kernel, which must be loaded. */
export function runOnHost(layout: Layout, node: Node): (View | undefined)[] {
  const { limits } = layout.options;
  const fed = node.inputs.filter((input) => input !== undefined && input.constant === undefined);
  const inputs = fed.map((input) => layout.view(input));
  const wanted = node.outputs.filter(({ name }) => name !== "");
  const isLikeInput = traitsOf(node).isRandom && node.op !== "Multinomial" && inputs.length > 0;
  const patterns = wanted.map(({ dims }): Pattern => {
    if (isLikeInput && !isFixed(dims)) return inputs[0].dims;
    return dims?.map((dim) => (typeof dim === "number" ? dim : undefined)) ?? needsFixed("the rank of its outputs");
  });
  const { step, resultOf } = openViews(layout, wanted.map(dtypeOf), patterns);
  addHostStep(layout, {
    ...step,
    inputs,
    compute(tensors) {
      const values = node.inputs.map(
        (input) => input && (input.constant?.tensor ?? asValues(tensors[fed.indexOf(input)])),
      );
      const results = evaluateNode(node, values, { limits });
      return resultOf(wanted.map(({ index }) => asStored(results[index] as Tensor)));
    },
  });
  return node.outputs.map((output) => step.outputs[wanted.indexOf(output)]);
}

/** A table that is filled in again only when one of `operands` has changed. */
export function tabulate(
  layout: Layout,
  dtype: DType,
  dims: Sizes,
  operands: Sizes,
  fill: (...sizes: number[]) => ArrayLike<number>,
): View {
  const table = layout.allocate(dtype, dims);
  let latest: { sizes: number[]; data: TypedArray } | undefined;
  addHostStep(layout, {
    inputs: [],
    outputs: [table],
    compute(_, sizeOf) {
      const sizes = operands.map(sizeOf);
      if (latest === undefined || !sameDims(sizes, latest.sizes)) {
        const values = fill(...sizes);
        latest = { sizes, data: tensorOf(dtype, [values.length], values).data as TypedArray };
      }
      return { outputs: [latest.data] };
    },
  });
  return table;
}

/** Views that take the dims and the elements of others, as often as `assign` says. */
export function rebindable(
  layout: Layout,
  likes: readonly View[],
  patterns: readonly Pattern[],
): { views: readonly View[]; assign(sources: readonly View[]): void } {
  const { step, resultOf } = openViews(
    layout,
    likes.map(({ region }) => region.dtype),
    patterns,
    true,
  );
  return { views: step.outputs, assign: (inputs) => addHostStep(layout, { ...step, inputs, compute: resultOf }) };
}

export interface BodyPhases {
  /** Sizes of this phase or a later one are known only once a round has begun. */
  readonly inner: number;
  /** And those from this one on may differ from round to round. */
  readonly changing: number;
}

/** Keeps the item of each round, for a stack whose size only the loop's end tells. */
export function collect(layout: Layout, body: Block, phases: BodyPhases, item: View): () => View {
  const { limits } = layout.options;
  const { dtype } = item.region;
  const storage = dtypeInfo[dtype].storage ?? Uint8Array;
  const [name] = layout.names();
  let [itemDims, count, bytes]: [readonly number[], number, Uint8Array] = [[], 0, new Uint8Array(0)];
  const keep = ([{ dims, data }]: readonly Tensor<TypedArray>[]): object => {
    if (count > 0 && !sameDims(dims, itemDims))
      fail(
        "DimensionMismatch",
        `${name} stacks ${formatDims(dims)} in one trip, expected ${formatDims(itemDims)} as in the first.`,
      );
    const end = ++count * data.byteLength;
    checkLimit(limits, "tensorBytes", end, `the size in bytes of what ${name} stacks`);
    if (end > bytes.length) {
      const grown = new Uint8Array(Math.min(2 * end, limits.tensorBytes));
      grown.set(bytes);
      bytes = grown;
    }
    bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), end - data.byteLength);
    itemDims = dims;
    return {};
  };
  const begin = (): object => {
    count = 0;
    return {};
  };
  addHostStep(layout, { inputs: [], outputs: [], compute: begin });
  layout.within(body, () => addHostStep(layout, { inputs: [item], outputs: [], compute: keep }));
  return () => {
    const outer = item.dims.map((size) => (phaseOf(size) >= phases.changing ? undefined : size));
    const { step, resultOf } = openViews(layout, [dtype], [[undefined, ...outer]]);
    addHostStep(layout, {
      ...step,
      inputs: [],
      compute(_, sizeOf) {
        const dims = [
          count,
          ...(count > 0 ? itemDims : item.dims.map((size) => (phaseOf(size) < phases.inner ? sizeOf(size) : 0))),
        ];
        const data = new storage(bytes.buffer as ArrayBuffer, 0, elementCount(dims));
        bytes = new Uint8Array(0);
        return resultOf([{ dtype, dims, data }]);
      },
    });
    return step.outputs[0];
  };
}
