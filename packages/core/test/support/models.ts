import { makeModel, makeModelData, makeVariableProfileTable, registerBackend } from "@sardonyx/core";
import { expect } from "vitest";
import { Graph, inputValue, Node, weightValue } from "../../src/graph/index.ts";
import { toAttributes, withDefaults } from "../../src/ops/index.ts";
import { Constant, tensorType } from "../../src/tensor/index.ts";
import { errorOf } from "./operators.ts";

export const f32 = (...values) => Float32Array.from(values);

/** A line such as `"y = Add(x, w)"`, or that with `[line, attributes, { device, after }]`. A node is named `<output>_node`. */
export function graphOf({ inputs = {}, weights = {}, nodes = [], outputs, outer = new Map(), ...rest }) {
  const values = new Map(outer);
  const graphInputs = (Array.isArray(inputs) ? inputs : Object.entries(inputs)).map(([name, type]) =>
    inputValue(name, Array.isArray(type) ? tensorType(type[0], type[1]) : type),
  );
  const initializers = Object.entries(weights).map(([name, tensor]) => weightValue(name, Constant.fromTensor(tensor)));
  for (const value of [...graphInputs, ...initializers]) values.set(value.name, value);
  const made = nodes.map((entry) => {
    const [line, attributes = {}, { device, after = [] } = {}] = [entry].flat();
    const [, results, domain = "", op, operands] = /^(.+) = (?:(.+)\.)?(\w+)\((.*)\)$/.exec(line);
    const stated = typeof attributes === "function" ? attributes(values) : attributes;
    const outputNames = results.split(", ");
    const spec = withDefaults({
      op,
      domain,
      opset: domain === "" ? 21 : 1,
      name: `${outputNames[0]}_node`,
      inputs: operands === "" ? [] : operands.split(", ").map((name) => values.get(name)),
      outputNames,
      attributes: toAttributes(stated, undefined),
      device,
      controlDependencies: after.map((name) => values.get(name).producer),
    });
    const node = new Node(spec, { outputs: [], inferred: false });
    for (const output of node.outputs) values.set(output.name, output);
    return node;
  });
  const results = (outputs ?? made.at(-1).outputNames).map((name) => values.get(name));
  return new Graph({ ...rest, inputs: graphInputs, nodes: made, outputs: results, initializers });
}

/** ModelData whose nodes are not yet inferred, as after reading a file. */
export const dataOf = (spec) => makeModelData(graphOf(spec));

export async function expectError(action, code, ...parts) {
  const error = await errorOf(action);
  for (const part of parts) expect(error.message).toContain(part);
  expect(error.code).toBe(code);
  return error;
}

/**
 * Registers a backend that computes with `reference`, through the public API. `gate` is awaited in each run, and
 * `tamper` may change its outputs. Gives a record of what core asked of it.
 */
export function testBackend(name, { refuses = () => false, gate, tamper, extend, check, ...traits } = {}) {
  const log = { graphs: [], contexts: [], configs: [], runs: 0, disposed: 0, overlaps: 0 };
  async function executableOf(graph, context) {
    const data = makeModelData(graph);
    const outputs = graph.outputs.map((output) => output.name);
    const model = await makeModel(makeVariableProfileTable([], outputs, data), data, "reference");
    const runSync = (inputs) => {
      log.runs++;
      for (const [i, input] of graph.inputs.entries()) model.writeBuffer(input.name, inputs[i]);
      model.runSync();
      const results = outputs.map((output) => model.readValue(output));
      return tamper?.(results, graph) ?? results;
    };
    let isRunning = false;
    const run = async (inputs) => {
      if (isRunning) log.overlaps++;
      isRunning = true;
      try {
        await gate?.();
        return runSync(inputs);
      } finally {
        isRunning = false;
      }
    };
    const executable = { run, ...(gate ? {} : { runSync }), dispose: () => void log.disposed++ };
    return { ...executable, ...extend?.(executable, graph, context, () => executableOf(graph, context)) };
  }
  registerBackend({
    name,
    apiVersion: 1,
    needsFixedShapes: false,
    availability: async () => ({ ok: true }),
    parseConfig: (json) => json,
    supports: (node) => (refuses(node) ? { ok: false, reason: `it has no ${node.op}` } : { ok: true }),
    async compile(graph, config, context) {
      await check?.(graph);
      log.graphs.push(graph);
      log.contexts.push(context);
      log.configs.push(config);
      return executableOf(graph, context);
    },
    ...traits,
  });
  return log;
}

/** Holds runs of a test backend until `open` is called. */
export function makeGate() {
  let open = () => {};
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { gate: () => opened, open };
}

export const tick = () => new Promise((resolve) => setTimeout(resolve));
