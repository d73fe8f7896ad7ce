// Each of these is one gather. Its positions are worked out on the host, where an index out of range is an error.
import type { Node } from "@sardonyx/core";
import { elementCount, range, resolveIndex, stridesOf, toNumbers } from "@sardonyx/core/kit";
import { concat, gather } from "../layout/arrange.ts";
import { mapOnHost } from "../layout/host.ts";
import { arranged, reshape } from "../layout/order.ts";
import { table, type View } from "../layout/view.ts";
import { axisOf, outputDims, type Translation, type Translations } from "./translation.ts";

type Locate = (indices: ArrayLike<number>) => Int32Array;

/** The data seen as rows of equal length, and the row that each index or tuple of indices names. */
interface Rows {
  readonly length: number;
  readonly named: number;
  readonly locate: Locate;
}

/** Constant indices are located once, when the program is built. */
function positionsOf(indices: View, node: Node, dims: readonly number[], locate: Locate): View {
  const constant = node.inputs[1]?.constant;
  if (constant === undefined) return mapOnHost(arranged(indices), dims, locate);
  return table(indices.trace, "int32", dims, [...locate(toNumbers(constant.tensor))]);
}

function elementRows([data, indices]: readonly View[], node: Node): Rows {
  const axis = axisOf(node, data);
  const [strides, own] = [stridesOf(data.dims), stridesOf(indices.dims)];
  const locate: Locate = (values) =>
    Int32Array.from(values, (index, at) =>
      indices.dims.reduce((position, size, i) => {
        const coordinate = i === axis ? resolveIndex(index, data.dims[axis]) : Math.floor(at / own[i]) % size;
        return position + coordinate * strides[i];
      }, 0),
    );
  return { length: 1, named: elementCount(indices.dims), locate };
}

function sliceRows([data, { dims }]: readonly View[], node: Node): Rows {
  const batchRank = node.attributes.int("batch_dims", 0);
  const sizes = data.dims.slice(batchRank, batchRank + dims[dims.length - 1]);
  const [named, perBatch] = [elementCount(dims.slice(0, -1)), elementCount(dims.slice(batchRank, -1))];
  const locate: Locate = (values) =>
    Int32Array.from(range(named), (tuple) =>
      sizes.reduce(
        (row, size, i) => row * size + resolveIndex(values[tuple * sizes.length + i], size),
        Math.floor(tuple / perBatch),
      ),
    );
  return { length: elementCount(data.dims.slice(batchRank + sizes.length)), named, locate };
}

const asRows = (view: View, length: number): View => reshape(view, [elementCount(view.dims) / length, length]);

function gathering(rowsOf: typeof sliceRows): Translation {
  return (inputs, node) => {
    const { length, named, locate } = rowsOf(inputs, node);
    return reshape(
      gather(asRows(inputs[0], length), 0, positionsOf(inputs[1], node, [named], locate)),
      outputDims(node),
    );
  };
}

/** Each row of the result is gathered from the data or from the updates, which lie behind it. */
function scattering(rowsOf: typeof sliceRows): Translation {
  return (inputs, node) => {
    const [data, indices, updates] = inputs;
    const { length, locate } = rowsOf(inputs, node);
    const count = elementCount(data.dims) / length;
    const sources = positionsOf(indices, node, [count], (values) => {
      const rows = Int32Array.from(range(count));
      for (const [update, row] of locate(values).entries()) rows[row] = count + update;
      return rows;
    });
    return reshape(gather(concat([asRows(data, length), asRows(updates, length)], 0), 0, sources), data.dims);
  };
}

export const indexing: Translations = {
  Gather([data, indices], node) {
    const axis = axisOf(node, data);
    const locate: Locate = (values) => Int32Array.from(values, (index) => resolveIndex(index, data.dims[axis]));
    return gather(data, axis, positionsOf(indices, node, indices.dims, locate));
  },
  GatherElements: gathering(elementRows),
  GatherND: gathering(sliceRows),
  ScatterElements: scattering(elementRows),
  ScatterND: scattering(sliceRows),
};
