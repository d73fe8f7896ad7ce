import type { Activation, ActivationName, Recurrence } from "@sardonyx/core/kit";
import { slice, split } from "../layout/arrange.ts";
import { abs, add, binary, clamp, divide, multiply, select, subtract, unary } from "../layout/math.ts";
import { matMul } from "../layout/product.ts";
import type { View } from "../layout/view.ts";

const activationFunctions: Readonly<Record<ActivationName, (x: View, alpha: number, beta: number) => View>> = {
  Relu: (x) => unary("Relu", x),
  Tanh: (x) => unary("Tanh", x),
  Sigmoid: (x) => unary("Sigmoid", x),
  Affine: (x, alpha, beta) => add(multiply(x, alpha), beta),
  LeakyRelu: (x, alpha) => select(binary("Less", x, 0), multiply(x, alpha), x),
  ThresholdedRelu: (x, alpha) => select(binary("LessEqual", x, alpha), 0, x),
  ScaledTanh: (x, alpha, beta) => multiply(unary("Tanh", multiply(x, beta)), alpha),
  HardSigmoid: (x, alpha, beta) => clamp(add(multiply(x, alpha), beta), 0, 1),
  Elu: (x, alpha) => select(binary("Less", x, 0), multiply(unary("Expm1", x), alpha), x),
  Softsign: (x) => divide(x, add(abs(x), 1)),
  Softplus: (x) => add(unary("Relu", x), unary("Log1p", unary("Exp", unary("Neg", abs(x))))),
};

function activator({ name, alpha, beta }: Activation, clip = Infinity): (x: View) => View {
  return (x) => activationFunctions[name](clip === Infinity ? x : clamp(x, -clip, clip), alpha, beta);
}

/** The parameters of one direction. Each has the gates along its second axis. */
export interface CellParameters {
  readonly recurrence: Recurrence;
  readonly activations: readonly Activation[];
  readonly weights: View;
  readonly bias: View;
  readonly peepholes: View | undefined;
}

/** Gives the next states. `fed` is the input's share in each gate, bias included. */
export type Cell = (parameters: CellParameters, fed: View, states: readonly View[]) => View[];

const rnn: Cell = ({ recurrence, activations, weights, bias }, fed, [hidden]) => [
  activator(activations[0], recurrence.clip)(add(fed, add(matMul(hidden, weights), bias))),
];

const gru: Cell = ({ recurrence, activations, weights, bias }, fed, [hidden]) => {
  const [gate, activate] = activations.map((activation) => activator(activation, recurrence.clip));
  const size = hidden.dims[1];
  const carry = (state: View, start: number, length: number): View =>
    add(matMul(state, slice(weights, 1, start, length)), slice(bias, 1, start, length));
  const [update, reset] = split(gate(add(slice(fed, 1, 0, 2 * size), carry(hidden, 0, 2 * size))), 1, 2);
  const carried = recurrence.linearBeforeReset
    ? multiply(reset, carry(hidden, 2 * size, size))
    : carry(multiply(reset, hidden), 2 * size, size);
  const candidate = activate(add(slice(fed, 1, 2 * size, size), carried));
  return [add(multiply(subtract(1, update), candidate), multiply(update, hidden))];
};

const lstm: Cell = ({ recurrence, activations, weights, bias, peepholes }, fed, [hidden, cell]) => {
  const [gate, activate] = activations.map((activation) => activator(activation, recurrence.clip));
  const sums = split(add(fed, add(matMul(hidden, weights), bias)), 1, 4);
  const gateAt = (index: number, seen: View): View =>
    gate(peepholes ? add(sums[index], multiply(split(peepholes, 1, 3)[index], seen)) : sums[index]);
  const input = gateAt(0, cell);
  const forget = recurrence.inputForget ? subtract(1, input) : gateAt(2, cell);
  const next = add(multiply(forget, cell), multiply(input, activate(sums[3])));
  return [multiply(gateAt(1, next), activator(activations[2])(next)), next];
};

export const cells: Readonly<Record<string, Cell>> = { RNN: rnn, GRU: gru, LSTM: lstm };
