import { expect, test } from "vitest";
import { Graph, inputValue } from "../../src/graph/index.ts";
import { loadModel, makeModelData, makeVariableProfileTable, optimizeModelData } from "../../src/index.ts";
import { Draft } from "../../src/ops/index.ts";
import { tensorType } from "../../src/tensor/index.ts";

/** Each cache `past<suffix>` gains `x` along its last axis and becomes `present<suffix>`, whose dims are declared. */
function caches(suffixes: string[], dims: (string | number | null)[] = ["batch", "past"]) {
  const draft = new Draft({ opset: 21 });
  const x = inputValue("x", tensorType("float32", [dims[0], "new"]));
  const pasts = suffixes.map((suffix) => inputValue(`past${suffix}`, tensorType("float32", dims)));
  const outputs = pasts.map((past, i) => {
    const inputs = [draft.op("Concat", [past, x], { axis: 1 })];
    return draft.add({ op: "Identity", opset: 21, inputs, outputNames: [`present${suffixes[i]}`] }).outputs[0];
  });
  return makeModelData(new Graph({ inputs: [x, ...pasts], outputs }));
}

const PATTERN = { name: "past.*", feedback: "present.*" };
const load = (data, inputs, options = {}) => loadModel(data, { backend: "reference", inputs, ...options });
const row = (...data: number[]) => ({ dims: [1, data.length], data });

test("every match is state that starts empty, grows, and is empty again in a fork and after a reset", async () => {
  const model = await load(caches([".0.key", ".0.value"]), [PATTERN]);
  await model.infer({ x: row(1, 2) });
  const outputs = await model.infer({ x: row(3) });
  for (const name of ["present.0.key", "present.0.value"]) expect([...outputs[name].data]).toEqual([1, 2, 3]);
  expect((await model.fork()).readValue("past.0.key").dims).toEqual([1, 0]);
  model.reset();
  expect(model.readValue("past.0.value").dims).toEqual([1, 0]);
});

test("each star carries its own text, and other characters match only themselves", async () => {
  const pattern = { name: "past.*.own.*", feedback: "present.*.own.*" };
  const model = await load(caches([".0.own.key", ".1.own.value", ".0_own_key"]), [pattern]);
  await expect(model.infer({ x: row(1) })).rejects.toThrow('lack the input "past.0_own_key".');
});

test.each([
  ["`dims` gives the batch", ["batch", "past"], PATTERN, { dims: { batch: 3 } }, [3, 0]],
  ["the pattern's dims give the batch", ["batch", "past"], { ...PATTERN, dims: [2, null] }, {}, [2, 0]],
  ["no axis has a name", [null, null], PATTERN, {}, [1, 0]],
  ["the pattern has `initial`", ["batch", "past"], { ...PATTERN, initial: row(7, 8) }, {}, [1, 2]],
])("the start when %s", async (_, dims, pattern, options, expected) => {
  const model = await load(caches([".0"], dims), [pattern], options);
  expect(model.readValue("past.0").dims).toEqual(expected);
});

test("state that does not grow starts as zeros", async () => {
  const past = inputValue("past.0", tensorType("float16", ["batch", 2]));
  const { outputs } = new Draft({ opset: 21 }).add({
    op: "Neg",
    opset: 21,
    inputs: [past],
    outputNames: ["present.0"],
  });
  const model = await load(makeModelData(new Graph({ inputs: [past], outputs })), [PATTERN]);
  const { dims, data } = model.readValue("past.0");
  expect([dims, [...data]]).toEqual([
    [1, 2],
    [0, 0],
  ]);
});

test.each([[[PATTERN, "past.1"]], [["past.1", PATTERN]]])(
  "an input that is named keeps its own profile: %j",
  async (inputs) => {
    const model = await load(caches([".0", ".1"]), inputs, { dims: { batch: 1 } });
    await expect(model.infer({ x: row(1) })).rejects.toThrow('lack the input "past.1".');
  },
);

test("the first of two patterns wins", async () => {
  const narrow = { name: "past.0*", feedback: "present.0*", initial: row(5) };
  const model = await load(caches([".0", ".1"]), [narrow, PATTERN]);
  expect(["past.0", "past.1"].map((name) => model.readValue(name).dims[1])).toEqual([1, 0]);
});

test("a name that the graph has is no pattern, and so still needs `initial`", async () => {
  const data = caches([".*", ".0"]);
  await expect(load(data, [PATTERN])).rejects.toThrow("cannot start as zeros");
  const model = await load(data, [{ ...PATTERN, initial: row(1) }]);
  await expect(model.infer({ x: row(1) })).rejects.toThrow('lack the input "past.0".');
});

test("a pattern fits a graph that was optimised with it", async () => {
  const data = caches([".0"]);
  optimizeModelData(data, makeVariableProfileTable([PATTERN], ["present.0"], data));
  const model = await load(data, [PATTERN]);
  expect((await model.infer({ x: row(4) }))["present.0"].dims).toEqual([1, 1]);
});

test.each([
  [{ name: "old.*", feedback: "present.*" }, "VariableNotFound", 'The pattern "old.*" matches no input'],
  [{ name: "past.*", feedback: "next.*" }, "VariableNotFound", 'matches "past.0", but its feedback "next.0" is not'],
  [{ name: "past.*", feedback: "present.0" }, "StdError", 'the same number of "*"'],
  [{ name: "past.*" }, "VariableNotFound", "is not a value of the graph"],
])("%j is refused", (profile, code, text) => {
  expect(() => makeVariableProfileTable([profile], ["present.0"], caches([".0"]))).toThrow(
    expect.objectContaining({ code, message: expect.stringContaining(text) }),
  );
});
