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

export const DECODER = { layers: 6, heads: 6, headWidth: 64 } as const;

/** Layers of attention and feed-forward over `x`, each with a cache `past<i>` for its keys and one for its values. */
export function decoder(): Graph {
  const { layers, heads, headWidth } = DECODER;
  const width = heads * headWidth;
  const draft = new Draft({ opset: 21 });
  const named = (name: string, value: GraphValue): GraphValue =>
    draft.add({ op: "Identity", opset: 21, inputs: [value], outputNames: [name] }).outputs[0];
  const project = (value: GraphValue, rows: number, columns: number): GraphValue => {
    const data = new Float32Array(rows * columns).map((_, i) => Math.sin(i * i + draft.nodes.length) / Math.sqrt(rows));
    return draft.op("MatMul", [value, draft.constant({ dtype: "float32", dims: [rows, columns], data })]);
  };
  const swap = (value: GraphValue, perm: number[]): GraphValue => draft.op("Transpose", [value], { perm });
  const inHeads = (value: GraphValue): GraphValue =>
    swap(draft.op("Reshape", [project(value, width, width), draft.ints([-1, heads, headWidth])]), [1, 0, 2]);
  const ones = draft.constant({ dtype: "float32", dims: [width], data: new Float32Array(width).fill(1) });
  const addAndNorm = (a: GraphValue, b: GraphValue): GraphValue =>
    draft.op("LayerNormalization", [draft.op("Add", [a, b]), ones]);

  let value = inputValue("x", tensorType("float32", ["tokens", width]));
  const [inputs, caches]: GraphValue[][] = [[value], []];
  const remember = (fresh: GraphValue): GraphValue => {
    const past = inputValue(`past${caches.length}`, tensorType("float32", [heads, "past", headWidth]));
    const present = draft.op("Concat", [past, fresh], { axis: 1 });
    inputs.push(past);
    caches.push(named(`present${caches.length}`, present));
    return present;
  };
  for (let layer = 0; layer < layers; layer++) {
    const scores = draft.op("MatMul", [inHeads(value), swap(remember(inHeads(value)), [0, 2, 1])]);
    const mixed = draft.op("MatMul", [draft.op("Softmax", [scores]), remember(inHeads(value))]);
    const joined = draft.op("Reshape", [swap(mixed, [1, 0, 2]), draft.ints([-1, width])]);
    value = addAndNorm(value, project(joined, width, width));
    value = addAndNorm(value, project(draft.op("Relu", [project(value, width, 4 * width)]), 4 * width, width));
  }
  return new Graph({ inputs, outputs: [named("y", value), ...caches] });
}

export function fileOf(graph: Graph): Uint8Array {
  return makeModelData(graph).toONNX();
}
