import { expect, test } from "vitest";
import { GraphBuilder, loadModel, makeModelData, makeModelDataFromONNX } from "../../src/node.ts";
import { latestOpsets } from "../../src/ops/index.ts";
import { errorOf } from "../support/operators.ts";
import { fileOf, weightOf } from "./protos.ts";

const LATEST = latestOpsets.get("");
const fileInOpset = (version) => fileOf({}, { irVersion: 14, opsets: [{ version }] });

test("a model of the highest opset runs", async () => {
  const model = await loadModel(fileInOpset(LATEST), { backend: "reference" });
  expect([...(await model.infer({ x: [-1, 2] })).y.data]).toEqual([0, 2]);
});

test.each(["reference", "auto"])("%s says what to do about a newer opset", async (backend) => {
  const { code, message } = await errorOf(() => loadModel(fileInOpset(LATEST + 1), { backend }));
  expect(code).toBe("UnsupportedOperator");
  expect(message).toContain(`uses opset ${LATEST + 1} of ai.onnx`);
  expect(message).toContain(`Export it with opset ${LATEST} or lower`);
});

test("a model of a newer opset is still read and saved", async () => {
  const saved = await (await makeModelDataFromONNX(fileInOpset(LATEST + 1))).toONNX();
  const { graph } = await makeModelDataFromONNX(saved);
  expect(graph.nodes.map(({ op, opset }) => [op, opset])).toEqual([["Relu", LATEST + 1]]);
});

test.each([
  [27, 13],
  [28, 14],
  [29, 14],
])("a graph of opset %i is written in IR version %i", async (opset, irVersion) => {
  const g = new GraphBuilder({ opset });
  const saved = await makeModelData(g.build({ y: g.relu(g.input("x", "float32", [1])) })).toONNX();
  expect((await makeModelDataFromONNX(saved)).metadata.irVersion).toBe(irVersion);
});

test.each([
  ["packed, four in three bytes", { rawData: Uint8Array.of(0b00_000001, 0b1111_0010, 0b101100_01, 0b10000) }],
  ["one in each integer", { int32Data: [Uint8Array.of(1, 8, 31, 44, 16)] }],
])("6-bit floats are read %s, and written again", async (_, stored) => {
  const data = await makeModelDataFromONNX(fileOf({ initializers: [{ name: "w", dims: [5], dtype: 27, ...stored }] }));
  const values = [0.125, 1, 7.5, -1.5, 2];
  expect(weightOf(data)).toEqual(values);
  expect(weightOf(await makeModelDataFromONNX(await data.toONNX()))).toEqual(values);
});
