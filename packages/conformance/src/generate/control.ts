import { type DType, Graph, type GraphValue, inputValue, tensorType } from "@sardonyx/core/kit";
import { activation } from "./elementwise.ts";
import { balanced, dimsOf, type Generators, type Sketch } from "./sketch.ts";

/** Moves the nodes that `build` adds into a subgraph. */
function subgraph(s: Sketch, inputs: readonly GraphValue[], build: () => readonly GraphValue[]): Graph {
  const start = s.nodes.length;
  const outputs = build();
  return new Graph({ inputs, outputs, nodes: s.nodes.splice(start) });
}

function parameter(s: Sketch, dtype: DType, dims: readonly number[]): GraphValue {
  return inputValue(s.freshName(), tensorType(dtype, dims));
}

/** A layer that keeps the dims, and that reads `outer` from the enclosing graph. */
function step(s: Sketch, x: GraphValue, outer: GraphValue): GraphValue {
  const width = dimsOf(x).at(-1) ?? 1;
  const mixed = s.random.chance() ? x : s.op("MatMul", [x, s.weight("float32", [width, width], balanced(width))]);
  return activation(s, s.op(s.random.pick(["Add", "Sub", "Max"]), [mixed, outer]));
}

function branch(s: Sketch, x: GraphValue, depth: number): GraphValue {
  const [then_branch, else_branch] = [0, 1].map(() =>
    subgraph(s, [], () => [depth > 0 && s.random.chance(0.3) ? branch(s, activation(s, x), depth - 1) : step(s, x, x)]),
  );
  return s.op("If", [s.random.chance(0.2) ? s.weight("bool", []) : s.input("bool", [])], { then_branch, else_branch });
}

function loop(s: Sketch): GraphValue {
  const x = s.input("float32", s.random.dims(2, 200));
  const inputs = [parameter(s, "int64", []), parameter(s, "bool", []), parameter(s, "float32", dimsOf(x))];
  const [trip, proceeds, state] = inputs;
  const body = subgraph(s, inputs, () => [
    s.random.chance() ? s.op("Identity", [proceeds]) : s.op("Less", [trip, s.scalar("int64", 2)]),
    s.op("Add", [step(s, state, x), s.op("CastLike", [trip, x])]),
  ]);
  return s.op("Loop", [s.operand("int64", [], [0, 5]), s.scalar("bool", 1), x], { body });
}

function scan(s: Sketch): readonly GraphValue[] {
  const dims = s.random.dims(2, 200);
  const inputs = [0, 1].map(() => parameter(s, "float32", dims));
  const body = subgraph(s, inputs, () => {
    const state = step(s, inputs[0], inputs[1]);
    return [state, activation(s, state)];
  });
  const attributes = { body, num_scan_inputs: 1, scan_input_directions: s.random.ints(1, 0, 1) };
  return s.node("Scan", [s.input("float32", dims), s.input("float32", [s.random.size(5), ...dims])], attributes, 2)
    .outputs;
}

export const controlGenerators: Generators = {
  If: (s) => activation(s, branch(s, activation(s, s.input("float32", s.random.dims(2, 200))), 1)),
  Loop: loop,
  Scan: scan,
};
