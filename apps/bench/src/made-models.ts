// Models that the benchmarks make for themselves, at any size.
import { makeModelData } from "@sardonyx/core";
import { type Dim, Draft, Graph, type GraphValue, inputValue, tensorType } from "@sardonyx/core/kit";

export const CHAIN_WIDTH = 8;

/** A chain of residual steps. No two of its nodes are equal and none is constant, so no pass can shorten it. */
export function chain(nodes: number): Graph {
  const draft = new Draft({ opset: 21 });
  const x = inputValue("x", tensorType("float32", [1, CHAIN_WIDTH]));
  let value = x;
  while (draft.nodes.length < nodes) value = draft.op("Add", [draft.op("Tanh", [value]), x]);
  return new Graph({ inputs: [x], outputs: [value] });
}

export interface DenseSpec {
  readonly batch: Dim;
  readonly width: number;
  readonly layers: number;
  readonly bias: number;
}

/** Square layers whose weights are identities, so `y` is exactly `x + layers * bias` for whole numbers from 0. */
export function dense({ batch, width, layers, bias }: DenseSpec): Graph {
  const draft = new Draft({ opset: 21 });
  const weight = (dims: number[], data: Float32Array): GraphValue => draft.constant({ dtype: "float32", dims, data });
  const x = inputValue("x", tensorType("float32", [batch, width]));
  let value = x;
  for (let layer = 0; layer < layers; layer++) {
    // A trace in one corner keeps equal layers from being stored once. It is far too small to change a sum.
    const matrix = new Float32Array(width * width).fill(1e-30 * (layer + 1), 1, 2);
    for (let i = 0; i < width; i++) matrix[i * width + i] = 1;
    const biases = weight([width], new Float32Array(width).fill(bias));
    value = draft.op("Relu", [draft.op("Gemm", [value, weight([width, width], matrix), biases])]);
  }
  const { outputs } = draft.add({ op: "Identity", opset: 21, inputs: [value], outputNames: ["y"] });
  return new Graph({ inputs: [x], outputs });
}

export function fileOf(graph: Graph): Uint8Array {
  return makeModelData(graph).toONNX();
}
