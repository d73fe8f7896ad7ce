import { type ModelData, makeModelData, type Tensor } from "@sardonyx/core";
import {
  type Dim,
  elementCount,
  inputValue,
  range,
  type Scalar,
  tensorOf,
  tensorType,
  transformGraph,
} from "@sardonyx/core/kit";

/** The model with every input axis open that has one of these sizes. Many graphs then take only some dims. */
export function withOpenDims({ graph }: ModelData, sizes: readonly Dim[], isNamed: boolean): ModelData {
  const dimOf = (dim: Dim): Dim => (sizes.includes(dim) ? (isNamed ? `size${dim}` : null) : dim);
  const bindings = new Map(
    graph.inputs.map((input) => [
      input,
      inputValue(input.name, tensorType(input.dtype, input.dims?.map(dimOf) ?? null)),
    ]),
  );
  return makeModelData(transformGraph(graph, { bindings }));
}

const recycled = ({ data }: Tensor, i: number): Scalar => data[(i * 7) % data.length] ?? 0;

/** Feeds in which each of these sizes has changed. By default their elements are drawn from the old ones. */
export function resizedFeeds(
  feeds: Readonly<Record<string, Tensor>>,
  sizes: readonly Dim[],
  change: (size: number) => number,
  elementAt: typeof recycled = recycled,
): Record<string, Tensor> {
  const resize = (tensor: Tensor): Tensor => {
    const dims = tensor.dims.map((size) => (sizes.includes(size) ? change(size) : size));
    return tensorOf(
      tensor.dtype,
      dims,
      range(elementCount(dims)).map((i) => elementAt(tensor, i)),
    );
  };
  return Object.fromEntries(Object.entries(feeds).map(([name, tensor]) => [name, resize(tensor)]));
}
