import { enableGraphTools } from "../builder/tools.ts";
import { defaultLimits, fail, type Limits, resolveLimits } from "../errors/index.ts";
import { Graph, type GraphValue } from "../graph/index.ts";
import {
  checkFileSize,
  encodeModel,
  type ModelFile,
  type ModelHeader,
  type ModelMetadata,
  newHeader,
  writeModel,
} from "../onnx/index.ts";
import { replaceFaultyBodies, unifyOpsets } from "../passes/index.ts";
import { type Dims, type DType, onnxTypeName } from "../tensor/index.ts";
import { fileSystem } from "./file-system.ts";
import { loadModelFile } from "./load.ts";
import type { LoadOptions, ModelSource, SaveOptions } from "./options.ts";
import { loadWeights, weightBytes } from "./weights.ts";

export type { Progress } from "./options.ts";
export type { LoadOptions, ModelMetadata, ModelSource, SaveOptions };

/** An input or an output. `dtype` and `dims` are `null` for what is not a tensor, and where they are unknown. */
export interface ValueDescription {
  readonly name: string;
  /** ONNX's spelling, such as `tensor(float)` or `seq(tensor(int64))`. */
  readonly type: string;
  readonly dtype: DType | null;
  readonly dims: Dims | null;
}

export function describeValueType({ name, type, dtype, dims }: GraphValue): ValueDescription {
  return { name, type: onnxTypeName(type), dtype, dims: dims && [...dims] };
}

/** A graph with what its file says about it. One serves any number of models. */
export class ModelData {
  /** Graphs are immutable, so this is the one thing that changes: `optimizeModelData` replaces it. */
  graph: Graph;
  /** Those given when the model was read. */
  readonly limits: Limits;
  readonly #header: ModelHeader;

  /** @internal */
  constructor({ graph, header }: ModelFile, limits: Limits = defaultLimits) {
    this.graph = graph;
    this.limits = limits;
    this.#header = header;
  }

  get metadata(): ModelMetadata {
    return this.#header.metadata;
  }

  /** Without the initializers. */
  get inputs(): ValueDescription[] {
    return this.graph.inputs.map(describeValueType);
  }

  get outputs(): ValueDescription[] {
    return this.graph.outputs.map(describeValueType);
  }

  /** Shares the graph and its weights. */
  clone(): ModelData {
    return new ModelData({ graph: this.graph, header: this.#header }, this.limits);
  }

  /** Downloads the external weights now. Building and saving do so by themselves, but `toONNX` cannot. */
  loadWeights(options?: Pick<LoadOptions, "signal">): Promise<void> {
    return loadWeights(this.graph, options?.signal);
  }

  /** One ONNX file, with all the weights inside. */
  toONNX(): Uint8Array {
    checkFileSize(weightBytes(this.graph));
    return encodeModel(writeModel(this.#graphForFile(), this.#header));
  }

  /** Writes the file in full or not at all, with the weights beside it on request or past 2 GB. Node only. */
  async save(path: string | URL, options: SaveOptions = {}): Promise<void> {
    const disk = fileSystem ?? fail("InvalidFilename", "There is no disk to save to here. Use toONNX() for the bytes.");
    await this.loadWeights(options);
    await disk.save(path, { graph: this.#graphForFile(), header: this.#header }, options);
  }

  #graphForFile(): Graph {
    const options = { limits: this.limits };
    return replaceFaultyBodies(unifyOpsets(this.graph, options), options).graph;
  }
}

export function makeModelData(graph: Graph): ModelData {
  if (!(graph instanceof Graph)) {
    fail("InvalidGraph", "makeModelData takes a Graph. To read a file or bytes, use makeModelDataFromONNX.");
  }
  enableGraphTools();
  return new ModelData({ graph, header: newHeader(graph) });
}

/** For a caller that keeps the graph to itself, and so can do without the tools behind its methods. */
export async function readModelData(source: ModelSource, options: LoadOptions = {}): Promise<ModelData> {
  const limits = resolveLimits(options.limits);
  return new ModelData(await loadModelFile(source, limits, options), limits);
}

/** Reads an ONNX model. External weights are read when first needed, so it can be inspected without them. */
export async function makeModelDataFromONNX(source: ModelSource, options: LoadOptions = {}): Promise<ModelData> {
  enableGraphTools();
  return readModelData(source, options);
}
