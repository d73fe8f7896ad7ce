import type { FunctionDefinition, Graph } from "../graph/index.ts";
import { DEFAULT_OPSET } from "../ops/index.ts";
import type { Proto } from "./schema.ts";

/** What a model says about itself. */
export interface ModelMetadata {
  readonly irVersion: number;
  /** The version of each domain's operator set. The empty string is ai.onnx. */
  readonly opsets: ReadonlyMap<string, number>;
  readonly producerName: string;
  readonly producerVersion: string;
  readonly domain: string;
  readonly modelVersion: number | bigint;
  readonly doc: string;
  /** The file's metadata_props, such as an author or class labels. */
  readonly properties: ReadonlyMap<string, string>;
}

/** What a file holds beside its graph, kept so that writing it again loses nothing. */
export interface ModelHeader {
  readonly metadata: ModelMetadata;
  /** All local functions, those that nothing calls included. */
  readonly functions: readonly FunctionDefinition[];
  /** The initializers that are also listed as inputs, which lets an engine's caller replace them. */
  readonly weightInputs: ReadonlyMap<string, Proto<"ValueInfo">>;
  readonly declaredOutputs: ReadonlyMap<string, Proto<"ValueInfo">>;
  /** The main graph's declarations that have a doc string, metadata or a denotation. */
  readonly annotatedValues: ReadonlyMap<string, Proto<"ValueInfo">>;
  readonly annotatedWeights: ReadonlyMap<string, Pick<Proto<"Tensor">, "doc" | "metadata">>;
  /** Fields that Sardonyx has no use for, such as training information, still encoded. */
  readonly unknownModelFields: Proto<"Model">["unknown"];
  readonly unknownGraphFields: Proto<"Graph">["unknown"];
}

function byName<Item extends { readonly name?: string | undefined }>(items: readonly Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.name ?? "", item]));
}

function isAnnotated({ doc, metadata, type }: Proto<"ValueInfo">): boolean {
  return Boolean(doc || metadata || type?.denotation || type?.tensor?.shape?.dims?.some((dim) => dim.denotation));
}

export function readHeader(
  model: Proto<"Model">,
  metadata: ModelMetadata,
  functions: readonly FunctionDefinition[],
): ModelHeader {
  const { inputs = [], outputs = [], valueInfo = [], initializers = [], unknown } = model.graph ?? {};
  const weights = byName(initializers);
  const annotated = initializers.filter((tensor) => tensor.doc || tensor.metadata);
  return {
    metadata,
    functions,
    weightInputs: byName(inputs.filter(({ name = "" }) => weights.has(name))),
    declaredOutputs: byName(outputs),
    annotatedValues: byName([...valueInfo, ...inputs, ...outputs].filter(isAnnotated)),
    annotatedWeights: new Map(annotated.map(({ name = "", doc, metadata }) => [name, { doc, metadata }])),
    unknownModelFields: model.unknown,
    unknownGraphFields: unknown,
  };
}

/** The last ai.onnx opset of each IR version from 8 on. */
const LAST_OPSETS = [18, 20, 22, 23, 24, 27];

/** The IR version that came with these opsets, and at least 8, which brought local functions. */
export function irVersionFor(opsets: ReadonlyMap<string, number>): number {
  return 8 + LAST_OPSETS.filter((last) => last < (opsets.get("") ?? 0)).length;
}

/** The header of a graph that came from no file. */
export function newHeader(graph: Graph): ModelHeader {
  const opsets = new Map<string, number>();
  for (const { domain, opset } of graph.allNodes()) opsets.set(domain, Math.max(opset, opsets.get(domain) ?? 0));
  if (opsets.size === 0) opsets.set("", DEFAULT_OPSET);
  const blank = { producerVersion: "", domain: "", modelVersion: 0, doc: "", properties: new Map() };
  return readHeader({}, { ...blank, irVersion: irVersionFor(opsets), opsets, producerName: "sardonyx" }, []);
}
