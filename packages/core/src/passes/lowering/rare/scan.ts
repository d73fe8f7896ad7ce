import { Graph, type GraphValue, inputValue } from "../../../graph/index.ts";
import { range } from "../../../ops/index.ts";
import { tensorType } from "../../../tensor/index.ts";
import { type Composer, dimsOf, fixedDim } from "../../composer.ts";

/** Takes the state and a slice of each sequence, and gives the next state and then the step's outputs. */
export type ScanBody = (state: GraphValue, slices: readonly GraphValue[]) => GraphValue[];

/** A recurrence is written out step by step, up to this many. */
const MOST_UNROLLED_STEPS = 256;

/**
 * Runs `step` along an axis of the sequences, which their slices and its outputs keep with a size of 1. Gives the last
 * state, and then each output joined along that axis.
 */
type Recurrence = (
  g: Composer,
  initial: GraphValue,
  sequences: readonly GraphValue[],
  axis: number,
  step: ScanBody,
) => GraphValue[];

const unrolled: Recurrence = (g, initial, sequences, axis, step) => {
  let state = initial;
  const steps = range(fixedDim(sequences[0], axis)).map((at) => {
    const [next, ...outputs] = step(
      state,
      sequences.map((sequence) => g.slice(sequence, axis, at, at + 1)),
    );
    state = next;
    return outputs;
  });
  return [
    state,
    ...steps[0].map((_, i) =>
      g.concat(
        steps.map((outputs) => outputs[i]),
        axis,
      ),
    ),
  ];
};

const scanned: Recurrence = (g, initial, sequences, axis, step) => {
  const state = inputValue(g.freshName(), initial.type);
  const slices = sequences.map((x) => inputValue(g.freshName(), tensorType(x.dtype, dimsOf(x).toSpliced(axis, 1))));
  const outerCount = g.nodes.length;
  const [next, ...kept] = step(
    state,
    slices.map((slice) => g.unsqueeze(slice, axis)),
  );
  const outputs = kept.map((output) => g.op("Squeeze", [output, g.ints([axis])]));
  const body = new Graph({
    name: "step",
    inputs: [state, ...slices],
    nodes: g.nodes.splice(outerCount),
    outputs: [next, ...outputs],
  });
  const attributes = {
    body,
    num_scan_inputs: sequences.length,
    scan_input_axes: sequences.map(() => axis),
    scan_output_axes: outputs.map(() => axis),
  };
  return [...g.node("Scan", [initial, ...sequences], attributes, body.outputs.length).outputs];
};

export const recurrence: Recurrence = (g, initial, sequences, axis, step) => {
  const length = dimsOf(sequences[0])[axis];
  if (typeof length === "number" && length > 0) {
    return (length > MOST_UNROLLED_STEPS ? scanned : unrolled)(g, initial, sequences, axis, step);
  }
  // Outputs get their other dims from a step, so an empty sequence takes one, whose results are then dropped.
  const size = g.size(sequences[0], axis);
  const spare = g.combine("Max", g.combine("Sub", 1, size), 0);
  const padded = sequences.map((sequence) => g.pad(sequence, axis, 0, spare));
  const [last, ...outputs] = (length === 0 ? unrolled : scanned)(g, initial, padded, axis, step);
  const state = g.where(g.math("Equal", g.count(size), 0), initial, last);
  return [state, ...outputs.map((output) => g.slice(output, axis, 0, size))];
};
