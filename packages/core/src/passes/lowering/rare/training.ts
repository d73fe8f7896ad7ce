import type { GraphValue, Node } from "../../../graph/index.ts";
import { range } from "../../../ops/index.ts";
import { type Composer, dtypeOf } from "../../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../../expansion.ts";

function likelihoodLoss(g: Composer, [logs, given, classWeights]: readonly GraphValue[], node: Node): GraphValue {
  const targets = g.cast(given, "int64");
  const ignored = node.attributes.optional("ignore_index", "int");
  const isIgnored = ignored === undefined ? undefined : g.math("Equal", targets, g.scalar("int64", ignored));
  const unlessIgnored = (x: GraphValue): GraphValue => (isIgnored ? g.where(isIgnored, 0, x) : x);
  const classes = g.fromStartOnly(unlessIgnored(targets), g.size(logs, 1));
  const picked = g.reshapeLike(g.op("GatherElements", [logs, g.unsqueeze(classes, 1)], { axis: 1 }), targets);
  const weights = classWeights
    ? g.gather(classWeights, classes)
    : g.expand(g.scalar(dtypeOf(logs), 1), g.sizes(targets));
  const losses = unlessIgnored(g.times(g.math("Neg", picked), weights));
  const total = (x: GraphValue): GraphValue => g.op("ReduceSum", [x], { keepdims: 0 });
  const reduction = node.attributes.string("reduction");
  if (reduction === "none") return losses;
  return reduction === "sum" ? total(losses) : g.over(total(losses), total(unlessIgnored(weights)));
}

/** What an optimiser knows of one tensor. The gradient includes the penalty on the tensor's norm. */
interface Update {
  readonly rate: GraphValue;
  readonly step: GraphValue;
  readonly x: GraphValue;
  readonly gradient: GraphValue;
  readonly state: readonly GraphValue[];
}

/** Inputs and outputs come grouped by role: all the tensors, all their gradients, then each kind of state. */
const optimiser =
  (
    states: number,
    update: (g: Composer, given: Update, float: (name: string) => number, node: Node) => GraphValue[],
  ): Expansion =>
  (g, [rate, step, ...rest], node) => {
    const count = rest.length / (2 + states);
    const float = (name: string): number => node.attributes.float(name);
    const results = range(count).map((i) => {
      const [x, raw, ...state] = range(2 + states).map((role) => rest[role * count + i]);
      const gradient = g.plus(raw, g.times(x, float("norm_coefficient")));
      const [r, t] = [rate, step].map((scalar) => g.cast(scalar, dtypeOf(x)));
      return update(g, { rate: r, step: t, x, gradient, state }, float, node);
    });
    return range(1 + states).flatMap((role) => results.map((result) => result[role]));
  };

const adagrad = optimiser(1, (g, { rate, step, x, gradient, state: [squares] }, float) => {
  const decayed = g.over(rate, g.plus(g.times(step, float("decay_factor")), 1));
  const sum = g.plus(squares, g.times(gradient, gradient));
  return [g.minus(x, g.over(g.times(decayed, gradient), g.plus(g.math("Sqrt", sum), float("epsilon")))), sum];
});

const momentum = optimiser(1, (g, { rate, step, x, gradient, state: [old] }, float, { attributes }) => {
  const share = g.where(g.math("Greater", step, 0), g.scalar(dtypeOf(x), float("beta")), 1);
  const velocity = g.plus(g.times(old, float("alpha")), g.times(gradient, share));
  const looksAhead = attributes.string("mode") === "nesterov";
  return [
    g.minus(x, g.times(rate, looksAhead ? g.plus(gradient, g.times(velocity, float("alpha"))) : velocity)),
    velocity,
  ];
});

const adam = optimiser(2, (g, { rate, step, x, gradient, state }, float) => {
  const [alpha, beta] = [float("alpha"), float("beta")];
  const mean = g.plus(g.times(state[0], alpha), g.times(gradient, 1 - alpha));
  const square = g.plus(g.times(state[1], beta), g.times(g.times(gradient, gradient), 1 - beta));
  const unbiased = (decay: number): GraphValue => g.minus(1, g.math("Pow", decay, step));
  const correction = g.where(g.math("Greater", step, 0), g.over(g.math("Sqrt", unbiased(beta)), unbiased(alpha)), 1);
  const move = g.over(g.times(g.times(rate, correction), mean), g.plus(g.math("Sqrt", square), float("epsilon")));
  return [g.times(g.minus(x, move), 1 - float("norm_coefficient_post")), mean, square];
});

export const expansions: Expansions = inFloat32({
  NegativeLogLikelihoodLoss: likelihoodLoss,
  SoftmaxCrossEntropyLoss(g, inputs, node) {
    const logs = g.op("LogSoftmax", [inputs[0]], { axis: 1 });
    return [likelihoodLoss(g, inputs.with(0, logs), node), logs];
  },
  "ai.onnx.preview.training.Adagrad": adagrad,
  "ai.onnx.preview.training.Momentum": momentum,
  "ai.onnx.preview.training.Adam": adam,
});
