import { checkLimit, type Limits, resolveLimits, SardonyxError } from "../errors/index.ts";
import type { Graph } from "../graph/index.ts";
import { decode } from "./decode.ts";
import { refuseFile } from "./diagnose.ts";
import { type ModelHeader, type ModelMetadata, readHeader } from "./header.ts";
import { FunctionLibrary } from "./read-functions.ts";
import { readGraph, readOpsets } from "./read-graph.ts";
import type { TensorContext } from "./read-tensor.ts";
import type { Proto } from "./schema.ts";
import { readEntries } from "./types.ts";

export interface ReadOptions extends Pick<TensorContext, "openExternal"> {
  readonly limits?: Partial<Limits> | undefined;
}

export interface ModelFile {
  readonly graph: Graph;
  readonly header: ModelHeader;
}

const FIRST_IR_WITH_OPSETS = 3;

function decodeModel(bytes: Uint8Array, limits: Limits): Proto<"Model"> {
  try {
    const model = decode("Model", bytes, limits);
    if (model.graph === undefined) throw new RangeError("it has no graph");
    // The opsets follow the graph, so a file that is cut between the two still decodes.
    if (model.opsets === undefined && (model.irVersion ?? 0) >= FIRST_IR_WITH_OPSETS) {
      throw new RangeError("it imports no operator set");
    }
    return model;
  } catch (error) {
    if (error instanceof SardonyxError) throw error;
    return refuseFile(bytes, error);
  }
}

function readMetadata(model: Proto<"Model">): ModelMetadata {
  const { irVersion = 0, producerName = "", producerVersion = "", domain = "", modelVersion = 0, doc = "" } = model;
  const opsets = readOpsets(model.opsets ?? [{ version: 1 }]);
  const properties = readEntries(model.metadata);
  return { irVersion, opsets, producerName, producerVersion, domain, modelVersion, doc, properties };
}

/** Reads an ONNX file. Its weights stay views of `bytes`, which must not change afterwards. */
export function readModel(bytes: Uint8Array, options: ReadOptions = {}): ModelFile {
  const limits = resolveLimits(options.limits);
  checkLimit(limits, "fileBytes", bytes.length, "The model's size in bytes");
  const model = decodeModel(bytes, limits);
  const metadata = readMetadata(model);
  let denseBytes = 0;
  const reserve = (size: number): void => {
    denseBytes += size;
    checkLimit(limits, "arenaBytes", denseBytes, "the dense size in bytes of the sparse tensors so far");
  };
  const library = new FunctionLibrary(model.functions ?? [], metadata.opsets, { ...options, limits, reserve });
  const graph = readGraph(model.graph ?? {}, library);
  library.checkExpansion(graph);
  return { graph, header: readHeader(model, metadata, library.all()) };
}
