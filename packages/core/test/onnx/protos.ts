// Files are made from messages, so that tests can hold what the writer would never write.
import { encode, joinChunks } from "../../src/onnx/index.ts";

export const FLOAT = 1;
export const INT64 = 7;
export const BOOL = 9;

export const rawFloats = (values) => new Uint8Array(Float32Array.from(values).buffer);

export const value = (name, dims = [2], dtype = FLOAT) => ({
  name,
  type: {
    tensor: { dtype, shape: { dims: dims.map((dim) => (typeof dim === "string" ? { name: dim } : { size: dim })) } },
  },
});

export const node = (op, inputs, outputs, rest = {}) => ({ op, inputs, outputs, ...rest });

export const weight = (name, values, dims = [values.length]) => ({
  name,
  dims,
  dtype: FLOAT,
  rawData: rawFloats(values),
});

export const externalWeight = (name, count, entries) => ({
  name,
  dims: [count],
  dtype: FLOAT,
  dataLocation: 1,
  externalData: Object.entries(entries).map(([key, entry]) => ({ key, value: String(entry) })),
});

export const graphAttribute = (name, graph) => ({ name, code: 5, graph: { name, ...graph } });

/** By default y = Relu(x). */
export function fileOf(graph = {}, model = {}) {
  const relu = { name: "g", inputs: [value("x")], outputs: [value("y")], nodes: [node("Relu", ["x"], ["y"])] };
  return joinChunks(
    encode("Model", { irVersion: 10, opsets: [{ version: 21 }], graph: { ...relu, ...graph }, ...model }),
  );
}

/** y = x + w, where w is `tensor`. */
export const fileWithWeight = (tensor) =>
  fileOf({ inputs: [value("x", [1])], initializers: [tensor], nodes: [node("Add", ["x", "w"], ["y"])] });

export const weightOf = (data, name = "w") => [...data.graph.valuesByName.get(name).constant.tensor.data];
