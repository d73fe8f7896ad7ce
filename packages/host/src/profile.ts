import { operationCount, type Step } from "@sardonyx/compiler";
import type { KernelProfile } from "@sardonyx/core";

interface StepSummary {
  readonly nodes: readonly string[];
  readonly kernel: string;
  readonly operations: number;
}

function summaryOf(step: Step): StepSummary {
  const kernel = step.kind === "bands" ? step.body.map(({ kind }) => kind).join("+") : step.kind;
  return { nodes: step.nodes, kernel, operations: operationCount(step) };
}

/** Adds up the time between the marks that a profiled program sets after each step. */
export class Profiler {
  readonly #steps: readonly StepSummary[];
  readonly #totals: Float64Array;
  #runs = 0;
  #last = 0;

  constructor(steps: readonly Step[]) {
    this.#steps = steps.map(summaryOf);
    this.#totals = new Float64Array(steps.length);
  }

  start(): void {
    this.#runs++;
    this.#last = performance.now();
  }

  readonly mark = (step: number): void => {
    const now = performance.now();
    this.#totals[step] += now - this.#last;
    this.#last = now;
  };

  report(): KernelProfile[] {
    return this.#steps.map(({ nodes, kernel, operations }, step) => {
      const milliseconds = this.#totals[step] / Math.max(this.#runs, 1);
      return {
        nodes,
        kernel,
        milliseconds,
        gflops: milliseconds > 0 && Number.isFinite(operations) ? operations / milliseconds / 1e6 : 0,
      };
    });
  }
}
