import type { Executable, Graph, Limits, Placement, Tensor, Value } from "@sardonyx/core";
import { checkLimit, elementCount, nodeLabel, quote } from "@sardonyx/core/kit";
import type { Engine, TfTensor } from "./engine/engine.ts";
import { toTensor, upload } from "./engine/transfer.ts";
import { translateGraph } from "./operators/index.ts";
import { dtypeOf } from "./operators/translation.ts";
import type { Block } from "./program/block.ts";
import { Trace } from "./program/trace.ts";
import { holdWeights } from "./program/weights.ts";

/** Between runs it holds its weights, and no other tensor. */
export class TfjsExecutable implements Executable {
  readonly freshOutputs = true;
  readonly placement: readonly Placement[];
  readonly dispose: () => void;
  readonly #graph: Graph;
  readonly #engine: Engine;
  readonly #block: Block;

  constructor(graph: Graph, engine: Engine, limits: Limits, nodes: Graph["nodes"]) {
    this.#graph = graph;
    this.#engine = engine;
    this.#block = translateGraph(graph, new Trace(engine, limits));
    checkLimit(limits, "arenaBytes", this.#block.peakBytes, "The size in bytes of the working tensors");
    const reason = `on TensorFlow.js's engine ${quote(engine.name)}`;
    this.placement = nodes.map((node) => ({ node: nodeLabel(node), backend: "tfjs", reason }));
    this.dispose = holdWeights(engine, this.#block.captures);
  }

  async run(inputs: readonly Value[]): Promise<readonly Value[]> {
    const results = this.#compute(inputs);
    try {
      return this.#toOutputs(await Promise.all(results.map((result) => result.data())));
    } finally {
      this.#engine.tf.dispose(results);
    }
  }

  runSync(inputs: readonly Value[]): readonly Value[] {
    const results = this.#compute(inputs);
    try {
      return this.#toOutputs(results.map((result) => result.dataSync()));
    } finally {
      this.#engine.tf.dispose(results);
    }
  }

  #compute(inputs: readonly Value[]): TfTensor[] {
    const engine = this.#engine;
    return engine.use(() => {
      const tensors = this.#block.inputs.map(({ shape }, i) =>
        upload(engine, inputs[i] as Tensor, shape, `The input ${quote(this.#graph.inputs[i].name)}`),
      );
      return this.#block.run({ engine, trips: 0 }, tensors);
    });
  }

  #toOutputs(results: readonly ArrayLike<number>[]): Tensor[] {
    return this.#block.outputs.map(({ shape }, i) =>
      toTensor(dtypeOf(this.#graph.outputs[i]), shape, elementCount(shape) === 0 ? [] : results[i]),
    );
  }
}
