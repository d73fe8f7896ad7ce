import { type BareModel, isHeld } from "@sardonyx/core/bare";
import { fail, isTensor, quote, type Value } from "@sardonyx/core/kit";
import type {
  InferenceSession,
  InferenceSessionHandler,
  Tensor as OrtTensor,
  SessionHandler,
} from "onnxruntime-common";
import { Cache } from "./caches.ts";
import type { Ports } from "./metadata.ts";
import { checkExtra } from "./options.ts";
import type { Platform } from "./platform.ts";
import { fillOrtTensor, fromOrtTensor, toOrtTensor } from "./tensors.ts";

function ignore(): void {}

/** What stands behind onnxruntime's InferenceSession, which has checked the form of each call. */
export class Session implements InferenceSessionHandler {
  readonly inputNames: readonly string[];
  readonly outputNames: readonly string[];
  readonly inputMetadata: readonly InferenceSession.ValueMetadata[];
  readonly outputMetadata: readonly InferenceSession.ValueMetadata[];
  readonly #weights: ReadonlySet<string>;
  readonly #platform: Platform;
  readonly #inputs: readonly { readonly name: string; readonly label: string; readonly cache: Cache | undefined }[];
  /** `input` is the position of the one that the output is fed back to, or -1. */
  readonly #outputs: readonly { readonly name: string; readonly label: string; readonly input: number }[];
  /** `undefined` once released. */
  #model: BareModel | undefined;
  #lastCall: Promise<void> = Promise.resolve();

  constructor(
    model: BareModel,
    { inputs, outputs, weights }: Ports,
    fedBack: ReadonlyMap<string, string>,
    platform: Platform,
  ) {
    this.inputMetadata = inputs;
    this.outputMetadata = outputs;
    this.inputNames = inputs.map(({ name }) => name);
    this.outputNames = outputs.map(({ name }) => name);
    this.#weights = weights;
    this.#platform = platform;
    this.#model = model;
    this.#inputs = model.inputs.map(({ name }) => ({
      name,
      label: `The input ${quote(name)}`,
      cache: fedBack.has(name) ? new Cache() : undefined,
    }));
    this.#outputs = model.outputs.map(({ name }) => ({
      name,
      label: `The output ${quote(name)}`,
      input: model.inputs.findIndex((input) => fedBack.get(input.name) === name),
    }));
  }

  /** Calls may overlap, and run in the order that they came. */
  async run(
    given: SessionHandler.FeedsType,
    fetches: SessionHandler.FetchesType,
    options: InferenceSession.RunOptions,
  ): Promise<SessionHandler.ReturnType> {
    const model = this.#model ?? fail("ModelDisposed", "The session has been released.");
    checkExtra(options.extra);
    const weight = Object.keys(given).find((name) => this.#weights.has(name));
    if (weight !== undefined)
      fail(
        "VariableNotFound",
        `The feed ${quote(weight)} would replace a weight, which a session cannot do. Use loadModel.`,
      );
    const feeds = this.#inputs.map(({ name }) => given[name]);
    return this.#inTurn(async () => {
      await this.#platform.beforeRun?.();
      if (options.terminate) fail("Aborted", 'The run was aborted by the option "terminate".');
      const inputs = this.#inputs.map(
        ({ label, cache }, i) => cache?.heldFor(feeds[i]) ?? model.convert(i, fromOrtTensor(feeds[i], label)),
      );
      return this.#collect(inputs, await model.run(inputs), fetches);
    });
  }

  /** Runs that were asked for earlier still finish. */
  dispose(): Promise<void> {
    const model = this.#model;
    this.#model = undefined;
    return this.#inTurn(async () => {
      for (const { cache } of this.#inputs) cache?.leaveBackend();
      await model?.dispose();
    });
  }

  /** Neither has an effect: `loadModel` is the way to a profile. */
  startProfiling(): void {}
  endProfiling(): void {}

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#lastCall.then(work);
    this.#lastCall = result.then(ignore, ignore);
    return result;
  }

  #collect(
    inputs: readonly Value[],
    outputs: readonly Value[],
    fetches: SessionHandler.FetchesType,
  ): SessionHandler.ReturnType {
    // Every cache moves on before any fetch can be refused.
    const deferred = this.#outputs.map(({ label, input }, i) =>
      this.#inputs[input]?.cache?.advance(inputs[input], outputs[i], label),
    );
    const results = this.#outputs.flatMap(({ name, label }, i): [string, OrtTensor][] => {
      if (!Object.hasOwn(fetches, name)) return [];
      const [output, target] = [outputs[i], fetches[name]];
      if (!isTensor(output))
        fail(
          "InvalidDType",
          `${label} is no tensor, which a session cannot give. Fetch the others by name, or use loadModel.`,
        );
      if (target === null) return [[name, deferred[i] ?? toOrtTensor(output, label)]];
      return [[name, fillOrtTensor(target, isHeld(output) ? output.read() : output, label)]];
    });
    return Object.fromEntries(results);
  }
}
