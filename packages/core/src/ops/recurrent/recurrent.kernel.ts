import { fail } from "../../errors/index.ts";
import type { Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { range } from "../dims.ts";
import { doubles } from "../doubles.ts";
import { numberData } from "../strided.ts";
import { applyLayer, gruStep, lstmStep, rnnStep } from "./cells.ts";
import { recurrenceOf } from "./recurrence.ts";

/** A copy of one of an input's runs of `length` elements, or zeros when the input is left out. */
function runOf(input: Tensor | undefined, index: number, length: number): Float64Array {
  if (input === undefined) return new Float64Array(length);
  return new Float64Array(numberData(input).subarray(index * length, (index + 1) * length));
}

function sequenceLengths(node: KernelContext, batch: number, steps: number): number[] {
  const lengths = node.numbers(4) ?? range(batch).map(() => steps);
  const stray = lengths.find((length) => length < 0 || length > steps);
  if (stray !== undefined) fail("IndexOutOfRange", `a sequence has the length ${stray}, expected 0 to ${steps}.`);
  return lengths;
}

export function recurrent(node: KernelContext): (Tensor | undefined)[] {
  const recurrence = recurrenceOf(node);
  const { passes, gates, batchFirst } = recurrence;
  const x = doubles(node.tensor(0));
  const [first, second, features] = node.tensor(0).dims;
  const [steps, batch] = batchFirst ? [second, first] : [first, second];
  const size = node.tensor(2).dims[2];
  const rows = gates * size;
  const lengths = sequenceLengths(node, batch, steps);
  const outputs = range(node.outputCount).map((i) => (node.wants(i) ? node.output(i) : undefined));
  const [y, lastHidden, lastCell] = outputs.map((output) => output && numberData(output));
  const makeStep = node.op === "RNN" ? rnnStep : node.op === "GRU" ? gruStep : lstmStep;
  const fed = new Float64Array(rows);

  passes.forEach(({ reverse, activations }, pass) => {
    const [input, recurrent] = [features, size].map((columns, i) => ({
      weights: runOf(node.tensor(1 + i), pass, rows * columns),
      bias: runOf(node.optionalTensor(3), 2 * pass + i, rows),
    }));
    const peepholes = runOf(node.optionalTensor(7), pass, 3 * size);
    const step = makeStep({ recurrence, activations, size, recurrent, peepholes });
    lengths.forEach((length, sequence) => {
      // An empty sequence ends in zeros, not in its initial state, as it does in onnxruntime.
      if (length === 0) return;
      const state = batchFirst ? sequence * passes.length + pass : pass * batch + sequence;
      const [hidden, cell] = [5, 6].map((i) => runOf(node.optionalTensor(i), state, size));
      for (let done = 0; done < length; done++) {
        const time = reverse ? length - 1 - done : done;
        const item = batchFirst ? sequence * steps + time : time * batch + sequence;
        applyLayer(input, x.subarray(item * features, (item + 1) * features), fed);
        step(fed, hidden, cell);
        y?.set(hidden, (batchFirst ? item * passes.length + pass : time * passes.length * batch + state) * size);
      }
      lastHidden?.set(hidden, state * size);
      lastCell?.set(cell, state * size);
    });
  });
  return outputs;
}
