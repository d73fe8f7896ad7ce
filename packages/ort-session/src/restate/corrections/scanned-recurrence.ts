// RNN, GRU and LSTM as a Scan over plain arithmetic, for a dtype that the engines' own kernels lack.
import {
  type Activation,
  Composer,
  dtypeOf,
  fixedDim,
  Graph,
  type GraphValue,
  inputValue,
  type Node,
  range,
  recurrenceOf,
  tensorType,
} from "@sardonyx/core/kit";
import { needOpset } from "../redo.ts";

function activate(g: Composer, { name, alpha, beta }: Activation, x: GraphValue): GraphValue {
  const isNegative = (): GraphValue => g.math("Less", x, 0);
  const affine = (): GraphValue => g.plus(g.times(x, alpha), beta);
  const softplusOfLess = (): GraphValue => g.math("Log", g.plus(g.math("Exp", g.math("Neg", g.math("Abs", x))), 1));
  const forms: Record<Activation["name"], () => GraphValue> = {
    Relu: () => g.math("Relu", x),
    Tanh: () => g.math("Tanh", x),
    Sigmoid: () => g.math("Sigmoid", x),
    Affine: affine,
    LeakyRelu: () => g.where(isNegative(), g.times(x, alpha), x),
    ThresholdedRelu: () => g.where(g.math("Greater", x, alpha), x, 0),
    ScaledTanh: () => g.times(g.math("Tanh", g.times(x, beta)), alpha),
    HardSigmoid: () => g.math("Clip", affine(), 0, 1),
    Elu: () => g.where(isNegative(), g.times(g.minus(g.math("Exp", x), 1), alpha), x),
    Softsign: () => g.over(x, g.plus(g.math("Abs", x), 1)),
    Softplus: () => g.plus(g.math("Relu", x), softplusOfLess()),
  };
  return forms[name]();
}

/** One step of one direction. A gate is known by the position of its block of weights. */
interface Gates {
  readonly g: Composer;
  readonly node: Node;
  /** The input's share in a gate. */
  fed(gate: number): GraphValue;
  /** A state's share in a gate. */
  carried(gate: number, state: GraphValue): GraphValue;
  peephole(gate: number, cell: GraphValue): GraphValue | undefined;
  /** Bounds a gate's sum and applies one of the direction's activations. */
  gated(activation: number, sum: GraphValue): GraphValue;
  readonly activations: readonly Activation[];
}

type Cell = (step: Gates, states: readonly GraphValue[]) => GraphValue[];

const rnn: Cell = ({ g, fed, carried, gated }, [hidden]) => [gated(0, g.plus(fed(0), carried(0, hidden)))];

const gru: Cell = ({ g, node, fed, carried, gated }, [hidden]) => {
  const [update, reset] = [0, 1].map((gate) => gated(0, g.plus(fed(gate), carried(gate, hidden))));
  const recalled = recurrenceOf(node).linearBeforeReset
    ? g.times(reset, carried(2, hidden))
    : carried(2, g.times(reset, hidden));
  return [g.plus(g.times(g.minus(1, update), gated(1, g.plus(fed(2), recalled))), g.times(update, hidden))];
};

const lstm: Cell = ({ g, node, fed, carried, peephole, gated, activations }, [hidden, cell]) => {
  const sum = (gate: number): GraphValue => g.plus(fed(gate), carried(gate, hidden));
  const gateAt = (gate: number, seen: GraphValue): GraphValue => gated(0, g.plus(sum(gate), peephole(gate, seen)));
  const input = gateAt(0, cell);
  const forget = recurrenceOf(node).inputForget ? g.minus(1, input) : gateAt(2, cell);
  const next = g.plus(g.times(forget, cell), g.times(input, gated(1, sum(3))));
  return [g.times(gateAt(1, next), activate(g, activations[2], next)), next];
};

/** The outputs of one direction, without the axis of directions. */
function scanPass(outer: Composer, inputs: readonly GraphValue[], node: Node, pass: number): GraphValue[] {
  const [x, w, r, bias, lengths, firstHidden, firstCell, peepholes] = inputs;
  const { passes, gates, clip } = recurrenceOf(node);
  const { reverse, activations } = passes[pass];
  const [dtype, size] = [dtypeOf(x), node.attributes.int("hidden_size", 0) || fixedDim(r, 2)];
  const own = (value: GraphValue): GraphValue => outer.gather(value, outer.scalar("int64", pass));
  const block = (value: GraphValue, gate: number): GraphValue =>
    outer.slice(own(value), 0, gate * size, (gate + 1) * size);
  const layer = (g: Composer, weights: GraphValue, gate: number, biasBlock: number, value: GraphValue): GraphValue =>
    g.plus(g.matMul(value, outer.transpose(block(weights, gate), [1, 0])), bias && block(bias, biasBlock));

  const initial = (node.op === "LSTM" ? [firstHidden, firstCell] : [firstHidden]).map((state) =>
    state ? own(state) : outer.expand(outer.scalar(dtype, 0), [outer.size(x, 1), size]),
  );
  const limits = lengths && outer.unsqueeze(outer.cast(lengths, "int64"), 1);
  const g = new Composer({ opset: outer.opset, origin: node, limits: outer.limits });
  const states = initial.map(() => inputValue("state", tensorType(dtype, [null, size])));
  const [item, time] = [
    inputValue("item", tensorType(dtype, [null, null])),
    inputValue("time", tensorType("int64", [])),
  ];
  const step: Gates = {
    g,
    node,
    activations,
    fed: (gate) => layer(g, w, gate, gate, item),
    carried: (gate, state) => layer(g, r, gate, gates + gate, state),
    peephole: (gate, cell) => peepholes && g.times(cell, block(peepholes, gate)),
    gated: (i, sum) => activate(g, activations[i], Number.isFinite(clip) ? g.math("Clip", sum, -clip, clip) : sum),
  };
  const next = (node.op === "LSTM" ? lstm : node.op === "GRU" ? gru : rnn)(step, states);
  // Past its end, a sequence keeps its states and gives zeros.
  const isLive = limits && g.math("Less", time, limits);
  const kept = next.map((state, i) => (isLive ? g.where(isLive, state, states[i]) : state));
  const outputs = [...kept, isLive ? g.where(isLive, next[0], 0) : g.op("Identity", [next[0]])];
  const attributes = {
    body: new Graph({ inputs: [...states, item, time], outputs, nodes: g.nodes }),
    num_scan_inputs: 2,
    scan_input_directions: [Number(reverse), Number(reverse)],
    scan_output_directions: [Number(reverse)],
  };
  const results = outer.node("Scan", [...initial, x, outer.iota(outer.size(x, 0))], attributes, outputs.length).outputs;
  // An empty sequence ends in zeros, and not in its initial state.
  const last = results
    .slice(0, -1)
    .map((state) => (limits ? outer.where(outer.math("Less", 0, limits), state, 0) : state));
  return [results[initial.length], ...last];
}

/** The operator's outputs, for inputs that have time first. */
export function recurrenceAsScan(g: Composer, inputs: readonly GraphValue[], node: Node): GraphValue[] {
  needOpset(g, 15);
  const passes = range(recurrenceOf(node).passes.length).map((pass) => scanPass(g, inputs, node, pass));
  return passes[0].map((_, i) => {
    const axis = i === 0 ? 1 : 0;
    return g.concat(
      passes.map((results) => g.unsqueeze(results[i], axis)),
      axis,
    );
  });
}
