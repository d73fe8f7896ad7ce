import type { CompileContext, Graph, Value, Verdict } from "@sardonyx/core/kit";
import type { Engine } from "@sardonyx/ort-session";
import type { Tensor as EngineTensor } from "onnxruntime-common";
import type { WebGpuConfig } from "./config.ts";

/** By the name of the model's input or output. */
export type NamedTensors = ReadonlyMap<string, EngineTensor>;

/** The buffers that a caller has attached to one model. */
export interface AttachedBuffers {
  /**
   * Takes the inputs from the caller's buffers before `run`, and puts the outputs there after it. `run` gets a tensor
   * for each attached input, and for each output that it is to write in place. It gives all the outputs.
   */
  around(run: (given: NamedTensors) => Promise<NamedTensors>): Promise<void>;
  download(name: string): Promise<Value>;
  dispose(): void;
}

/** A device, and the build of onnxruntime that drives it. */
export interface Gpu {
  /** Its options hold what is particular to the platform. */
  readonly engine: Engine;
  /** Likewise, for the engine's WebGPU provider. */
  readonly providerOptions: object;
  readonly hasFloat16: boolean;
  /** Whether runs can take and give tensors that lie on the GPU. */
  readonly bindsBuffers: boolean;
  /** Rejects when the device is lost before or during `work`. */
  whileAlive<Result>(work: () => Promise<Result>): Promise<Result>;
  /** Mends what the platform's CPU kernels would get wrong. */
  correctForCpu(graph: Graph, context: CompileContext): Promise<Graph>;
  /** `restated` is what the engine will run in place of `graph`. */
  attach(graph: Graph, restated: Graph, buffers: ReadonlyMap<string, unknown>): Promise<AttachedBuffers>;
}

/** What differs between browsers and Node. */
export interface Platform {
  availability(): Promise<Verdict>;
  hasHardwareDevice(): Promise<boolean>;
  open(config: WebGpuConfig, context: CompileContext): Promise<Gpu>;
}
