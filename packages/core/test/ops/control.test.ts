import { describe, expect, test } from "vitest";
import { inputValue } from "../../src/graph/index.ts";
import { tensorOf, tensorType } from "../../src/tensor/index.ts";
import { bodyGraph, compileReference, draftGraph, interpret, plain } from "../support/interpret.ts";
import { vector } from "../support/operator-tables.ts";
import { errorOf, floats, int64s, open } from "../support/operators.ts";

const bool = (value) => tensorOf("bool", [], [value]);
const count = (value) => int64s([value], []);
const dimsOf = (graph) => graph.outputs.map(({ dims }) => dims);

describe("If", () => {
  const x = open("float32", ["batch", 2]);
  const flag = open("bool", [], "flag");
  const choose = (onTrue, onFalse, condition = () => flag) =>
    draftGraph([flag, x], (g) =>
      g.op("If", [condition(g)], { then_branch: bodyGraph(0, onTrue), else_branch: bodyGraph(0, onFalse) }),
    );
  const doubled = (g) => g.op("Concat", [x, x], { axis: 1 });
  const illShaped = (g) => g.op("Squeeze", [x, g.ints([1])]);
  const row = floats([1, 2], [1, 2]);

  test("runs one branch, and keeps the dims that both agree on", async () => {
    const graph = choose(doubled, () => x);
    expect(dimsOf(graph)).toEqual([["batch", null]]);
    expect(await interpret(graph, [bool(1), row])).toEqual(plain([floats([1, 4], [1, 2, 1, 2])]));
    expect(await interpret(graph, [bool(0), row])).toEqual(plain([row]));
  });

  test("raises a branch's shape error only when it is taken", async () => {
    const graph = choose(illShaped, doubled);
    expect(dimsOf(graph)).toEqual([["batch", 4]]);
    const executable = await compileReference(graph);
    const error = await errorOf(() => executable.runSync([bool(1), row]));
    expect(error).toMatchObject({
      code: "DimensionMismatch",
      message: expect.stringMatching(/^If node.*Squeeze node/),
    });
    expect(executable.runSync([bool(0), row])[0].dims).toEqual([1, 4]);
  });

  test("knows which branch a constant takes", async () => {
    const always = (g) => g.scalar("bool", 1);
    expect(dimsOf(choose(doubled, () => x, always))).toEqual([["batch", 4]]);
    expect((await errorOf(() => choose(illShaped, doubled, always))).code).toBe("DimensionMismatch");
  });

  test("refuses branches that differ in dtype or in their number of outputs", async () => {
    expect((await errorOf(() => choose(doubled, () => flag))).code).toBe("InvalidDType");
    expect((await errorOf(() => choose(doubled, () => [x, x]))).code).toBe("InvalidGraph");
  });
});

describe("Loop", () => {
  const trips = open("int64", [], "trips");
  const x = open("float32", [2]);
  const loop = (build, controls = () => [trips, undefined], outputs = 2) =>
    draftGraph([trips, x], (g) => g.node("Loop", [...controls(g), x], { body: bodyGraph(3, build) }, outputs).outputs);
  const accumulate = (g, _trip, going, sum) => [g.op("Identity", [going]), g.op("Add", [sum, x]), sum];
  const untilTrip = (last) => (g, trip, _going, sum) => [g.op("Less", [trip, g.scalar("int64", last)]), sum, trip];

  test("carries values and stacks what each trip gives", async () => {
    const graph = loop(accumulate);
    expect(dimsOf(graph)).toEqual([[2], [null, 2]]);
    expect(await interpret(graph, [count(2), vector(1, 2)])).toEqual(
      plain([vector(3, 6), floats([2, 2], [1, 2, 2, 4])]),
    );
    expect(await interpret(graph, [count(0), vector(1, 2)])).toEqual(plain([vector(1, 2), floats([0, 2], [])]));
  });

  test("knows its length only when nothing but a constant count ends it", () => {
    const five = (g) => [g.scalar("int64", 5), g.scalar("bool", 1)];
    expect(dimsOf(loop(accumulate, five))).toEqual([[2], [5, 2]]);
    expect(dimsOf(loop(untilTrip(2), five))).toEqual([[2], [null]]);
  });

  test("ends when its body says so", async () => {
    const graph = loop(untilTrip(2), (g) => [undefined, g.scalar("bool", 1)]);
    expect((await interpret(graph, [count(0), vector(1, 2)]))[1]).toEqual(plain(int64s([0, 1, 2])));
  });

  test("opens the dims of a value that grows, and refuses to stack it", async () => {
    const grow = (g, _trip, going, list) => [going, g.op("Concat", [list, x], { axis: 0 })];
    const graph = loop(grow, undefined, 1);
    expect(dimsOf(graph)).toEqual([[null]]);
    expect(await interpret(graph, [count(2), vector(1, 2)])).toEqual(plain([vector(1, 2, 1, 2, 1, 2)]));
    const stacking = loop((...inputs) => [...grow(...inputs), inputs[3]]);
    expect((await errorOf(() => interpret(stacking, [count(2), vector(1, 2)]))).code).toBe("DimensionMismatch");
  });

  test("stops at the limit on trips, at once where the count is known", async () => {
    const inputs = [count(2n ** 62n), vector(1, 2)];
    expect((await errorOf(() => interpret(loop(accumulate), inputs))).code).toBe("LimitExceeded");
    expect((await errorOf(() => interpret(loop(untilTrip(10)), inputs, { loopTrips: 10 }))).code).toBe("LimitExceeded");
    expect((await interpret(loop(untilTrip(9)), inputs, { loopTrips: 10 }))[1][0]).toEqual([10]);
  });

  test("collects as much as one tensor may hold, and no more", async () => {
    const collect = (length) => interpret(loop(accumulate), [count(length), vector(1, 2)], { tensorBytes: 40 });
    expect((await collect(5))[1][0]).toEqual([5, 2]);
    expect((await errorOf(() => collect(6))).code).toBe("LimitExceeded");
  });

  test("keeps the dtype of a value that an unknown operator makes anew", () => {
    const graph = loop((g, _trip, going, value) => [going, g.op("example.Mystery", [value])], undefined, 1);
    expect(graph.outputs[0].type).toEqual(tensorType("float32", null));
  });

  test("can be aborted between trips", async () => {
    const executable = await compileReference(loop(untilTrip(2n ** 62n)));
    const run = executable.run([count(2n ** 62n), vector(1, 2)], { signal: AbortSignal.timeout(1) });
    expect((await errorOf(() => run)).code).toBe("Aborted");
  });

  test("is inferred when nested as deeply as the limits allow", () => {
    const nested = (g, depth, list) => {
      if (depth === 0) return g.op("Concat", [list, x], { axis: 0 });
      const body = bodyGraph(3, (inner, _trip, going, carried) => [going, nested(inner, depth - 1, carried)]);
      return g.op("Loop", [trips, undefined, g.op("Reshape", [list, g.ints([2])])], { body });
    };
    expect(draftGraph([trips, x], (g) => nested(g, 32, x)).outputs[0].dtype).toBe("float32");
  });
});

describe("Scan", () => {
  const body = bodyGraph(2, (g, sum, item) => {
    const next = g.op("Add", [sum, item]);
    return [next, next];
  });
  const scan = (inputs, attributes = {}, opset = 21) =>
    draftGraph(
      inputs.filter(Boolean),
      (g) => g.node("Scan", inputs, { body, num_scan_inputs: 1, ...attributes }, 2).outputs,
      { opset },
    );
  const items = floats([2, 3], [1, 2, 3, 10, 20, 30]);

  // biome-ignore format: one case to a line
  test.each([
    [{}, [3, 2], [1, 10, 3, 30, 6, 60]],
    [{ scan_input_directions: [1] }, [3, 2], [3, 30, 5, 50, 6, 60]],
    [{ scan_output_axes: [-1], scan_output_directions: [1] }, [2, 3], [6, 3, 1, 60, 30, 10]],
  ])("follows %j", async (attributes, dims, sums) => {
    const graph = scan([open("float32", [2]), open("float32", [2, 3])], { scan_input_axes: [-1], ...attributes });
    expect(dimsOf(graph)).toEqual([[2], dims]);
    expect(await interpret(graph, [vector(0, 0), items])).toEqual(plain([vector(6, 60), floats(dims, sums)]));
  });

  test("keeps named dims, and takes an empty input", async () => {
    const graph = scan([open("float32", ["width"]), open("float32", ["time", "width"])]);
    expect(dimsOf(graph)).toEqual([["width"], ["time", "width"]]);
    const inputs = [vector(1, 2), floats([0, 2], [])];
    expect(await interpret(graph, inputs)).toEqual(plain(inputs));
  });

  test("in opset 8 runs each sequence of a batch to its own length", async () => {
    const inputs = [open("int64", ["batch"]), open("float32", ["batch"]), open("float32", ["batch", 3])];
    const graph = scan(inputs, { directions: [1] }, 8);
    expect(dimsOf(graph)).toEqual([["batch"], ["batch", 3]]);
    const expected = [vector(6, 30), floats([2, 3], [3, 5, 6, 20, 30, 0])];
    expect(await interpret(graph, [int64s([3, 2]), vector(0, 0), items])).toEqual(plain(expected));
    const error = await errorOf(() => interpret(graph, [int64s([4, 2]), vector(0, 0), items]));
    expect(error.code).toBe("IndexOutOfRange");
  });
});

test("SequenceMap pairs sequences, and gives a tensor to every trip", async () => {
  const [first, second] = ["a", "b"].map((name) =>
    inputValue(name, { kind: "sequence", element: tensorType("float32", [null]) }),
  );
  const body = bodyGraph(3, (g, ...parts) => g.op("Concat", parts, { axis: 0 }));
  const graph = draftGraph([first, second], (g) =>
    g.op("SequenceMap", [first, second, g.constant(vector(9))], { body }),
  );
  const outputs = await interpret(graph, [
    [vector(1), vector(2, 3)],
    [vector(4), vector()],
  ]);
  expect(outputs).toEqual(plain([[vector(1, 4, 9), vector(2, 3, 9)]]));
  expect((await errorOf(() => interpret(graph, [[vector(1)], []]))).code).toBe("DimensionMismatch");
});
