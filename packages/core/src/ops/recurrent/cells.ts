import { sigmoid, softplus } from "../activation/functions.ts";
import { dotProducts } from "../dot-products.ts";
import type { Activation, ActivationName, Recurrence } from "./recurrence.ts";

const activationFunctions: Readonly<Record<ActivationName, (x: number, alpha: number, beta: number) => number>> = {
  Relu: (x) => Math.max(x, 0),
  Tanh: Math.tanh,
  Sigmoid: sigmoid,
  Affine: (x, alpha, beta) => alpha * x + beta,
  LeakyRelu: (x, alpha) => (x < 0 ? alpha * x : x),
  ThresholdedRelu: (x, alpha) => (x > alpha ? x : 0),
  ScaledTanh: (x, alpha, beta) => alpha * Math.tanh(beta * x),
  HardSigmoid: (x, alpha, beta) => Math.min(Math.max(alpha * x + beta, 0), 1),
  Elu: (x, alpha) => (x < 0 ? alpha * Math.expm1(x) : x),
  Softsign: (x) => x / (1 + Math.abs(x)),
  Softplus: softplus,
};

function activator({ name, alpha, beta }: Activation, clip = Number.POSITIVE_INFINITY): (x: number) => number {
  const activate = activationFunctions[name];
  return (x) => activate(Math.min(Math.max(x, -clip), clip), alpha, beta);
}

/** A matrix with one row for each element of `bias`. */
export interface Layer {
  readonly weights: Float64Array;
  readonly bias: Float64Array;
}

/** Sets `result` to the layer's matrix times `vector`, plus its bias. */
export function applyLayer({ weights, bias }: Layer, vector: Float64Array, result: Float64Array): void {
  const rows = { data: weights, start: 0, count: bias.length };
  dotProducts(rows, { data: vector, start: 0, count: 1 }, vector.length, result);
  for (let row = 0; row < bias.length; row++) result[row] += bias[row];
}

/** The parameters of one direction. */
export interface CellParameters {
  readonly recurrence: Recurrence;
  readonly activations: readonly Activation[];
  readonly size: number;
  readonly recurrent: Layer;
  readonly peepholes: Float64Array;
}

/** Advances one sequence's states in place. `fed` is the input's share in each gate, bias included. */
export type CellUpdate = (fed: Float64Array, hidden: Float64Array, cell: Float64Array) => void;

export function rnnStep({ recurrence, activations, size, recurrent }: CellParameters): CellUpdate {
  const activate = activator(activations[0], recurrence.clip);
  const carried = new Float64Array(size);
  return (fed, hidden) => {
    applyLayer(recurrent, hidden, carried);
    for (let i = 0; i < size; i++) hidden[i] = activate(fed[i] + carried[i]);
  };
}

export function gruStep({ recurrence, activations, size, recurrent }: CellParameters): CellUpdate {
  const { clip, linearBeforeReset } = recurrence;
  const [gate, activate] = activations.map((activation) => activator(activation, clip));
  const gateLayer = { weights: recurrent.weights, bias: recurrent.bias.subarray(0, 2 * size) };
  const candidateLayer = {
    weights: recurrent.weights.subarray(2 * size * size),
    bias: recurrent.bias.subarray(2 * size),
  };
  const [gates, resetHidden, carried] = [2 * size, size, size].map((length) => new Float64Array(length));
  const [update, reset] = [gates.subarray(0, size), gates.subarray(size)];
  return (fed, hidden) => {
    applyLayer(gateLayer, hidden, gates);
    for (let i = 0; i < 2 * size; i++) gates[i] = gate(fed[i] + gates[i]);
    for (let i = 0; i < size; i++) resetHidden[i] = linearBeforeReset ? hidden[i] : reset[i] * hidden[i];
    applyLayer(candidateLayer, resetHidden, carried);
    for (let i = 0; i < size; i++) {
      const candidate = activate(fed[2 * size + i] + (linearBeforeReset ? reset[i] * carried[i] : carried[i]));
      hidden[i] = (1 - update[i]) * candidate + update[i] * hidden[i];
    }
  };
}

export function lstmStep({ recurrence, activations, size, recurrent, peepholes }: CellParameters): CellUpdate {
  const [gate, activate] = activations.map((activation) => activator(activation, recurrence.clip));
  const squash = activator(activations[2]);
  const sums = new Float64Array(4 * size);
  const gateAt = (row: number, cell: number): number => gate(sums[row] + peepholes[row] * cell);
  return (fed, hidden, cell) => {
    applyLayer(recurrent, hidden, sums);
    for (let row = 0; row < sums.length; row++) sums[row] += fed[row];
    for (let i = 0; i < size; i++) {
      const input = gateAt(i, cell[i]);
      const forget = recurrence.inputForget ? 1 - input : gateAt(2 * size + i, cell[i]);
      cell[i] = forget * cell[i] + input * activate(sums[3 * size + i]);
      hidden[i] = gateAt(size + i, cell[i]) * squash(cell[i]);
    }
  };
}
