import { Graph, type GraphValue, inputValue } from "../../../graph/index.ts";
import { range } from "../../../ops/index.ts";
import { tensorType } from "../../../tensor/index.ts";
import { type Composer, dimsOf } from "../../composer.ts";

/** Takes the state and a slice of each sequence, and gives the next state and then the step's outputs. */
export type Step = (state: GraphValue, slices: readonly GraphValue[]) => GraphValue[];

/** A recurrence is written out step by step, up to this many. */
const MOST_UNROLLED_STEPS = 256;

/**
 * Runs `step` along an axis of the sequences, which their slices and its outputs keep with a size of 1. Gives the last
 * state, and then each output joined along that axis.
 */
export function recurrence(
  g: Composer,
  initial: GraphValue,
  sequences: readonly GraphValue[],
  axis: number,
  step: Step,
): GraphValue[] {
  const length = dimsOf(sequences[0])[axis];
  if (typeof length !== "number" || length > MOST_UNROLLED_STEPS) return scanned(g, initial, sequences, axis, step);
  if (length === 0) {
    const [, ...outputs] = step(
      initial,
      sequences.map((sequence) => g.pad(sequence, axis, 0, 1)),
    );
    return [initial, ...outputs.map((output) => g.slice(output, axis, 0, 0))];
  }
  let state = initial;
  const steps = range(length).map((at) => {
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
}

function scanned(
  g: Composer,
  initial: GraphValue,
  sequences: readonly GraphValue[],
  axis: number,
  step: Step,
): GraphValue[] {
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
}
