import type { FunctionDefinition } from "../graph/index.ts";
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
    annotatedValues: byName([...valueInfo, ...inputs, ...outputs].filter(isAnnotated)),
    annotatedWeights: new Map(annotated.map(({ name = "", doc, metadata }) => [name, { doc, metadata }])),
    unknownModelFields: model.unknown,
    unknownGraphFields: unknown,
  };
}
