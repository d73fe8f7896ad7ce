import { expect, test } from "vitest";
import { Graph, inputValue } from "../../src/graph/index.ts";
import { loadModel, makeModelData } from "../../src/index.ts";
import { Draft } from "../../src/ops/index.ts";
import { loadLowerings, lowerNodes, optimizeGraph } from "../../src/passes/index.ts";
import { type DType, tensorType } from "../../src/tensor/index.ts";

/** atan2 as PyTorch exports it, or with one part changed. */
function exported({ opset = 20, dtype = "float32" as DType, turn = Math.PI, edge = 0, isSwapped = false } = {}) {
  const g = new Draft({ opset });
  const [y, x] = ["y", "x"].map((name) => inputValue(name, tensorType(dtype, ["n"])));
  const angle = g.op("Atan", [g.op("Div", isSwapped ? [x, y] : [y, x])]);
  const turned = ["Add", "Sub"].map((op) => g.op(op, [angle, g.scalar(dtype, turn)]));
  const left = g.op("Where", [g.op("Greater", [y, g.scalar(dtype, edge)]), ...turned]);
  const inputs = [g.op("Less", [x, g.scalar(dtype, 0)]), left, angle];
  return new Graph({ inputs: [y, x], outputs: g.add({ op: "Where", opset, inputs, outputNames: ["phase"] }).outputs });
}

async function phases(graph: Graph, y: number[], x: number[]) {
  const model = await loadModel(makeModelData(graph), { backend: "reference" });
  return [...(await model.infer({ y, x })).phase.data];
}

test.each([
  [{}, 5],
  [{ dtype: "float16" as const }, 2],
])("the exported spelling is atan2 in every quadrant, on the axes and at the origin: %j", async (options, digits) => {
  const steps = [-2, -0.5, 0, 0.5, 2];
  const [y, x] = [steps.flatMap((step) => steps.map(() => step)), steps.flatMap(() => steps)];
  const expected = y.map((_, i) => expect.closeTo(Math.atan2(y[i], x[i]), digits));
  expect(await phases(exported(options), y, x)).toEqual(expected);
});

test.each([9, 20])("a zero of either sign gives +π left of the origin, in opset %i", async (opset) => {
  expect(await phases(exported({ opset }), [0, -0], [-1, -1])).toEqual([Math.fround(Math.PI), Math.fround(Math.PI)]);
});

test.each([
  [{}, 1],
  [{ turn: 3.14 }, 0],
  [{ edge: 1e-9 }, 0],
  [{ isSwapped: true }, 0],
])("%j is rewritten %i times", (options, times) => {
  const applied: string[] = [];
  optimizeGraph(exported(options), { onRewrite: (name) => applied.push(name) });
  expect(applied.filter((name) => name === "mend-atan2")).toHaveLength(times);
});

test.each([false, true])(
  "the first and last bins of a real STFT have exactly that zero, lowered: %s",
  async (lowers) => {
    const g = new Draft({ opset: 21 });
    const x = inputValue("x", tensorType("float32", [1, 60, 1]));
    const inputs = [x, g.scalar("int64", 5), undefined, g.scalar("int64", 20)];
    const graph = new Graph({
      inputs: [x],
      outputs: g.add({ op: "STFT", opset: 21, inputs, outputNames: ["y"] }).outputs,
    });
    await loadLowerings(graph.allNodes());
    const chosen = lowers ? lowerNodes(graph, (node) => node.is("STFT"), {}) : graph;
    expect(chosen.nodes.some((node) => node.is("STFT"))).toBe(!lowers);
    const model = await loadModel(makeModelData(chosen), { backend: "reference" });
    const [{ data }] = Object.values(await model.infer({ x: new Float32Array(60).map((_, i) => Math.sin(i * i)) }));
    expect([...data].filter((part, i) => [1, 21].includes(i % 22) && part !== 0)).toEqual([]);
  },
);
