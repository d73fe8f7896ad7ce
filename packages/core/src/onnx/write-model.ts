import { defaultLimits, fail } from "../errors/index.ts";
import type { Graph } from "../graph/index.ts";
import { sameType } from "../tensor/index.ts";
import { joinChunks, totalLength } from "./bytes.ts";
import { encode } from "./encode.ts";
import { irVersionFor, type ModelHeader } from "./header.ts";
import type { Proto } from "./schema.ts";
import { readType, writeEntries } from "./types.ts";
import { FunctionWriter, OpsetImports } from "./write-functions.ts";
import { type WriteContext, writeGraph } from "./write-graph.ts";

export type WriteOptions = Pick<WriteContext, "placeWeight" | "placeInner" | "unique" | "nameNode">;

/** Protobuf's bound on one message. */
export const LARGEST_FILE: number = 2 ** 31 - 1;
const FIRST_IR_WITH_FREE_WEIGHTS = 4;

/** ONNX's checker wants a type and a rank for each output. Where inference finds none, the file's own stand. */
function withKnownType(output: Proto<"ValueInfo">, header: ModelHeader): Proto<"ValueInfo"> {
  const { name = "", type } = output;
  const declared = header.declaredOutputs.get(name)?.type;
  const lacksRank = type?.tensor?.shape === undefined && type?.tensor?.dtype === declared?.tensor?.dtype;
  return type === undefined || (type.tensor !== undefined && lacksRank) ? { name, type: declared ?? type } : output;
}

/** Puts back what the file said of its values and weights beyond their types. */
function annotate(graph: Proto<"Graph">, header: ModelHeader): Proto<"Graph"> {
  const { inputs = [], outputs = [], valueInfo = [], initializers = [] } = graph;
  const restore = (info: Proto<"ValueInfo">): Proto<"ValueInfo"> => {
    const stored = header.annotatedValues.get(info.name ?? "");
    if (stored === undefined) return info;
    const isCurrent = sameType(readType(stored.type, defaultLimits), readType(info.type, defaultLimits));
    return isCurrent ? stored : { ...stored, type: info.type };
  };
  const weightInputs = initializers.flatMap(({ name = "", dtype, dims = [] }) => {
    const stored = header.weightInputs.get(name);
    if (stored === undefined) return [];
    return restore({ name, type: { tensor: { dtype, shape: { dims: dims.map((size) => ({ size })) } } } });
  });
  return {
    ...graph,
    inputs: [...inputs.map(restore), ...weightInputs],
    outputs: outputs.map((output) => restore(withKnownType(output, header))),
    valueInfo: valueInfo.map(restore),
    initializers: initializers.map((tensor) => ({ ...tensor, ...header.annotatedWeights.get(tensor.name ?? "") })),
    unknown: header.unknownGraphFields,
  };
}

/** The model as a message. All the nodes of a domain must be of one opset. */
export function writeModel(graph: Graph, header: ModelHeader, options: WriteOptions = {}): Proto<"Model"> {
  const { metadata } = header;
  const imports = new OpsetImports(metadata.opsets);
  const functions = new FunctionWriter();
  const context = { ...options, useOpset: imports.use, nameOf: functions.nameOf };
  const written = annotate(writeGraph(graph, context), header);
  const keepsOpsets = [...metadata.opsets].every(([domain, opset]) => imports.versions.get(domain) === opset);
  // A function that nothing calls would be at odds with a graph that has moved to another opset.
  if (keepsOpsets) for (const definition of header.functions) functions.nameOf(definition);
  const hasFreeWeights =
    written.initializers?.some(({ name = "" }) => !header.weightInputs.has(name)) ||
    graph.allNodes().some(({ attributes }) => attributes.subgraphs().some((body) => body.initializers.length > 0));
  const writtenFunctions = functions.write(context, imports);
  const isAsRead = keepsOpsets && writtenFunctions.length === header.functions.length;
  return {
    irVersion: Math.max(
      metadata.irVersion,
      isAsRead ? 0 : irVersionFor(imports.versions),
      hasFreeWeights ? FIRST_IR_WITH_FREE_WEIGHTS : 0,
    ),
    producerName: metadata.producerName || undefined,
    producerVersion: metadata.producerVersion || undefined,
    domain: metadata.domain || undefined,
    modelVersion: metadata.modelVersion || undefined,
    doc: metadata.doc || undefined,
    graph: written,
    // The first two IR versions had no operator sets.
    opsets: isAsRead && !hasFreeWeights && metadata.irVersion < 3 ? undefined : imports.write(),
    metadata: writeEntries(metadata.properties),
    functions: writtenFunctions,
    unknown: header.unknownModelFields,
  };
}

export function checkFileSize(byteLength: number): void {
  if (byteLength <= LARGEST_FILE) return;
  fail(
    "LimitExceeded",
    `The model takes ${byteLength} bytes or more, but one ONNX file holds at most ${LARGEST_FILE}. Save it with external data.`,
  );
}

export function encodeModel(model: Proto<"Model">): Uint8Array {
  const chunks = encode("Model", model);
  checkFileSize(totalLength(chunks));
  return joinChunks(chunks);
}
