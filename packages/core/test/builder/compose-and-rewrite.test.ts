import {
  buildGraph,
  linearizeRelus,
  listNodeAttributes,
  mapInputs,
  preds,
  replaceInput,
  rewrite,
  walk,
  withControlDependencies,
  withNodeAttributes,
} from "@sardonyx/core";
import { describe, expect, test } from "vitest";
import { expectError } from "../support/models.ts";
import { namesOf, opsOf, reloaded, run, runs } from "./support.ts";

const net = buildGraph((g) => {
  const hidden = g.relu(g.mul(g.input("x", "float32", [2]), g.constant([2, -3], { name: "w" }), { name: "scaled" }), {
    name: "hidden",
  });
  return { y: g.add(hidden, hidden, { name: "sum" }) };
});

const counter = buildGraph((g) => {
  const count = g.variable("count", "float32", [], 10);
  return { total: g.assign(count, g.add(count, g.relu(g.input("step", "float32", [])))) };
});

describe("compose", () => {
  test("two copies share their weights, in the file too", async () => {
    const graph = buildGraph((g) => {
      const { y } = g.compose(net, { x: g.input("x", "float32", [2]) }, { name: "first" });
      return g.compose(net, { x: y }, { name: "second" });
    });
    expect(namesOf(graph.nodes).slice(2, 4)).toEqual(["first/sum", "second/scaled"]);
    expect(graph.weights[0].constant).toBe(net.weights[0].constant);
    expect(namesOf((await reloaded(graph)).weights)).toEqual(["first/w"]);
    expect(await run(graph, { x: [1, 1] })).toEqual({ y: [16, 0] });
  });

  test("an older opset keeps its meaning", async () => {
    // Before opset 13, Softmax covered every axis from its own on.
    const old = await reloaded(buildGraph((g) => ({ y: g.softmax(g.input("x", "float32", [1, 2, 2])) }), { opset: 9 }));
    const graph = buildGraph((g) => ({
      y: g.softmax(g.log(g.compose(old, { x: g.input("x", "float32", [1, 2, 2]) }).y)),
      z: g.compose(old, {
        x: [
          [
            [0, 0],
            [0, 0],
          ],
        ],
      }).y,
    }));
    const expected = { y: [0.5, 0.5, 0.5, 0.5], z: [0.25, 0.25, 0.25, 0.25] };
    for (const each of [graph, await reloaded(graph)]) expect(await run(each, { x: [0, 0, 0, 0] })).toEqual(expected);
  });

  test("an unbound input stays open, to be bound later", async () => {
    const open = buildGraph((g) => g.compose(net, {}, { name: "net" }));
    expect(namesOf(open.inputs)).toEqual(["net/x"]);
    expect(await run(buildGraph((g) => g.compose(open, { "net/x": [1, -1] })))).toEqual({ y: [4, 6] });
  });

  test("each copy has variables of its own", async () => {
    const graph = buildGraph((g) => ({
      a: g.compose(counter, { step: 1 }).total,
      b: g.compose(counter, { step: 2 }).total,
    }));
    expect(await runs(await reloaded(graph), {}, {})).toEqual([
      { a: [11], b: [12] },
      { a: [12], b: [14] },
    ]);
  });

  test("bodies are copied too", async () => {
    const triple = await reloaded(
      buildGraph((g) => {
        const x = g.input("x", "float32", []);
        return {
          y: g.loop({ count: 3, carried: [0] }, (_, sum) => ({ carried: [g.add(sum, g.mul(x, 1))] })).carried[0],
        };
      }),
    );
    const graph = buildGraph((g) => g.compose(triple, { x: g.compose(triple, { x: g.input("x", "float32", []) }).y }));
    for (const each of [graph, await reloaded(graph)]) expect(await run(each, { x: 2 })).toEqual({ y: [18] });
  });

  test.each([
    ["VariableNotFound", '"x"', (g) => g.compose(net, { z: 1 })],
    ["DimensionMismatch", 'input "x"', (g) => g.compose(net, { x: [1, 2, 3] })],
    ["InvalidDType", 'input "x"', (g) => g.compose(net, { x: g.input("n", "int32", [2]) })],
    ["InvalidGraph", "data.graph", (g) => g.compose({ graph: net })],
    ["SameNamedVariableAlreadyExist", '"a"', (g) => [1, 2].map(() => g.compose(net, {}, { name: "a" }))],
  ])("refuses with %s, naming %s", (code, text, misuse) => expectError(() => buildGraph(misuse), code, text));
});

describe("rewriting", () => {
  test("preds and walk follow the edges", () => {
    expect(namesOf(preds(net.outputs[0]))).toEqual(["hidden", "hidden"]);
    expect(preds(net.inputs[0])).toEqual([]);
    const visited = [];
    expect(namesOf(walk(net.value("hidden"), (node) => visited.push(node.op)))).toEqual(["scaled", "hidden"]);
    expect([visited, walk(net)]).toEqual([["Mul", "Relu"], net.nodes]);
  });

  test("a replacement keeps its value's name and its readers, and other nodes their identity", async () => {
    const graph = rewrite(net, (node, g) => (node.is("Relu") ? g.neg(g.abs(node.inputs[0])) : undefined));
    expect([opsOf(graph), graph.value("hidden").producer.op]).toEqual([["Mul", "Abs", "Neg", "Add"], "Neg"]);
    expect(graph.nodes[0]).toBe(net.nodes[0]);
    expect(await run(graph, { x: [1, 1] })).toEqual({ y: [-4, -6] });
    expect(opsOf(net)).toEqual(["Mul", "Relu", "Add"]);
  });

  test("a replacement may build on its node, or be a node from mapInputs", async () => {
    const clipped = rewrite(net, (node, g) => (node.is("Relu") ? g.min([node.outputs[0], 1]) : undefined));
    expect(await run((await reloaded(clipped)).select(["hidden", "y"]), { x: [1, 1] })).toEqual({
      hidden: [1, 0],
      y: [2, 0],
    });
    const negated = rewrite(net, (node, g) => (node.is("Relu") ? mapInputs(node, (input) => g.neg(input)) : node));
    expect(await run(negated, { x: [1, 1] })).toEqual({ y: [0, 6] });
    expect(mapInputs(net.nodes[0], (input) => input)).toBe(net.nodes[0]);
  });

  test("bodies, devices and state are kept", async () => {
    const source = buildGraph((g) => {
      const x = g.input("x", "float32", [3]);
      return {
        y: g.withDevice("reference", () =>
          g.if(
            g.input("on", "bool", []),
            () => g.relu(x),
            () => x,
          ),
        ),
      };
    });
    const graph = linearizeRelus(source);
    expect(graph.allNodes().map(({ op, device }) => `${op} ${device}`)).toEqual([
      "If reference",
      "Less reference",
      "Where reference",
    ]);
    expect(await run(graph, { x: [-1, 2, Number.NaN], on: true })).toEqual({ y: [0, 2, Number.NaN] });
    expect(await runs(linearizeRelus(counter), { step: 1 }, { step: -1 })).toEqual([{ total: [11] }, { total: [11] }]);
  });

  test("replaceInput computes an input from a new one, or from itself", async () => {
    const fromBytes = replaceInput(net, "x", (_, g) => g.cast(g.input("x", "uint8", [2]), { to: "float32" }));
    expect([fromBytes.inputs[0].dtype, await run(fromBytes, { x: [1, 1] })]).toEqual(["uint8", { y: [4, 0] }]);
    expect(
      await run(
        replaceInput(net, "x", (x, g) => g.neg(x)),
        { x: [1, 1] },
      ),
    ).toEqual({ y: [0, 6] });
    expect(await run(replaceInput(net, "x", (_, g) => g.constant([1, 1])))).toEqual({ y: [4, 0] });
  });

  test.each([
    ["InvalidGraph", "a later node", () => rewrite(net, (node) => (node.is("Mul") ? net.outputs[0] : undefined))],
    ["InvalidGraph", "which is in use", () => rewrite(net, () => [])],
    ["StdError", 'What replaces Mul node "scaled"', () => rewrite(net, () => false)],
    ["InvalidGraph", "the variable", () => rewrite(net, (_, g) => g.variable("v", "float32", [2]))],
    ["VariableNotFound", '"x"', () => replaceInput(net, "z", (x) => x)],
    ["InvalidGraph", "a variable", () => replaceInput(counter, "count", (x) => x)],
    ["InvalidGraph", "a later node", () => replaceInput(net, "x", () => net.value("hidden"))],
    [
      "SameNamedVariableAlreadyExist",
      '"x"',
      () => replaceInput(net, "x", (x, g) => g.add(x, g.input("x", "float32", [2]))),
    ],
    ["InvalidGraph", "cycle", () => withControlDependencies(net, "scaled", ["sum"])],
    ["VariableNotFound", '"hidden"', () => withNodeAttributes(net, "hiden", {})],
  ])("refuses with %s, saying %s", (code, text, misuse) => expectError(misuse, code, text));

  test("a control dependency added to a finished graph reorders it", async () => {
    const source = await reloaded(
      buildGraph((g) => {
        const x = g.input("x", "float32", []);
        return [g.sin(x, { name: "a" }), g.cos(x, { name: "b" })];
      }),
    );
    const graph = await reloaded(withControlDependencies(source, "a", ["b"]).select(["a"]));
    expect(graph.nodes.map(({ name, controlDependencies }) => [name, namesOf(controlDependencies)])).toEqual([
      ["b", []],
      ["a", ["b"]],
    ]);
  });

  test("attributes of nodes are listed for one or all, and saved", async () => {
    const marked = withNodeAttributes(net, "hidden", { bounds: [0, 6], peers: [net.value("scaled")], gone: 1 });
    const graph = await reloaded(withNodeAttributes(marked, "hidden", { gone: undefined }));
    expect(listNodeAttributes(graph, "hidden")).toEqual(
      new Map([
        ["bounds", [0, 6]],
        ["peers", [graph.value("scaled")]],
      ]),
    );
    expect([[...listNodeAttributes(graph).keys()], listNodeAttributes(net).size]).toEqual([
      ["hidden$bounds", "hidden$peers"],
      0,
    ]);
  });

  test("a chain of 30,000 nodes is built, composed and rewritten without recursion", () => {
    const chain = buildGraph((g) => {
      let y = g.input("x", "float32", [1]);
      for (let i = 0; i < 30_000; i++) y = g.relu(y);
      return { y };
    });
    const graph = rewrite(
      buildGraph((g) => g.compose(chain)),
      (node, g) => g.abs(node.inputs[0]),
    );
    expect(walk(graph.outputs[0]).filter((node) => node.is("Abs")).length).toBe(30_000);
  });
});
