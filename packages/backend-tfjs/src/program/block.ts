import { describeNode, elementCount, inContext, type Node } from "@sardonyx/core/kit";
import type { Engine, TfTensor } from "../engine/engine.ts";
import type { Slot } from "./slot.ts";

/** What lasts for one run. */
export interface Run {
  readonly engine: Engine;
  trips: number;
}

export interface Instruction {
  readonly node: Node | undefined;
  readonly reads: readonly Slot[];
  /** A step that writes nothing is a check, and always runs. */
  readonly writes: readonly Slot[];
  /** What its inner blocks hold at most. */
  readonly innerBytes?: number;
  /** Gives a new tensor for each slot that it writes. */
  run(run: Run): readonly TfTensor[];
}

export function bytesIn(slots: Iterable<Slot>): number {
  let bytes = 0;
  for (const { shape } of slots) bytes += 4 * elementCount(shape);
  return bytes;
}

/** The steps of a graph or a subgraph that its outputs need. Each tensor is freed after its last reader. */
export class Block {
  readonly inputs: readonly Slot[];
  readonly outputs: readonly Slot[];
  /** What it reads from outside: weights, and the values of the blocks around it. */
  readonly captures: readonly Slot[];
  readonly peakBytes: number;
  readonly #steps: { readonly step: Instruction; readonly dead: readonly Slot[] }[] = [];

  /** Each output must be written by one of the steps, and be listed once. */
  constructor(inputs: readonly Slot[], steps: readonly Instruction[], outputs: readonly Slot[]) {
    this.inputs = inputs;
    this.outputs = outputs;
    const own = new Set(steps.flatMap(({ writes }) => writes));
    const needed = new Set(outputs);
    let [live, peak] = [bytesIn(outputs), 0];
    for (const step of steps.toReversed()) {
      if (step.writes.length > 0 && !step.writes.some((slot) => needed.has(slot))) continue;
      const last = [...step.reads, ...step.writes].filter((slot) => !needed.has(slot) && needed.add(slot));
      const dead = last.filter((slot) => own.has(slot));
      this.#steps.push({ step, dead });
      live += bytesIn(dead);
      peak = Math.max(peak, live + (step.innerBytes ?? 0));
      live -= bytesIn(step.writes);
    }
    this.#steps.reverse();
    this.captures = [...needed].filter((slot) => !own.has(slot) && !inputs.includes(slot));
    this.peakBytes = peak + bytesIn(inputs);
  }

  /** The caller owns the inputs and the results. Whatever else is made is freed, on failure too. */
  run(run: Run, inputs: readonly TfTensor[]): TfTensor[] {
    return run.engine.tf.tidy(() => {
      for (const [i, slot] of this.inputs.entries()) slot.tensor = inputs[i];
      for (const { step, dead } of this.#steps) {
        try {
          const results = step.run(run);
          for (let i = 0; i < results.length; i++) step.writes[i].tensor = results[i];
        } catch (error) {
          throw step.node === undefined ? error : inContext(error, describeNode(step.node), "BackendError");
        }
        for (const slot of dead) slot.tensor.dispose();
      }
      return this.outputs.map(({ tensor }) => tensor);
    });
  }
}
