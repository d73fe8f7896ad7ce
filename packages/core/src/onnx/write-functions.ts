import type { FunctionDefinition, Graph } from "../graph/index.ts";
import { DEFAULT_OPSET } from "../ops/index.ts";
import { UniqueNames } from "./name-scope.ts";
import { functionKey } from "./read-functions.ts";
import type { Proto } from "./schema.ts";
import { constantNode, writeAttribute } from "./write-attribute.ts";
import { type WriteContext, writeGraph } from "./write-graph.ts";

/** The opsets that a model or a function imports, gathered as its nodes are written. */
export class OpsetImports {
  readonly versions: Map<string, number>;

  constructor(declared: ReadonlyMap<string, number> = new Map()) {
    this.versions = new Map(declared);
  }

  readonly use: WriteContext["useOpset"] = (domain, opset) => {
    this.versions.set(domain, opset ?? this.versions.get(domain) ?? DEFAULT_OPSET);
  };

  write(): Proto<"Opset">[] {
    return Array.from(this.versions, ([domain, version]) => ({ domain, version }));
  }
}

/** Writes each local function once. Two that share a name, as after composing two models, are told apart. */
export class FunctionWriter {
  readonly #names = new Map<FunctionDefinition, string>();
  readonly #unique = new Map<string, UniqueNames>();

  readonly nameOf: WriteContext["nameOf"] = (definition) => {
    const key = functionKey(definition.domain, "", definition.overload);
    const unique = this.#unique.get(key) ?? new UniqueNames();
    const name = this.#names.get(definition) ?? unique.claim(definition.name);
    this.#unique.set(key, unique);
    this.#names.set(definition, name);
    return name;
  };

  /** Every function named so far, and those that they call. */
  write(context: WriteContext, model: OpsetImports): Proto<"Function">[] {
    return Array.from(this.#names, ([definition, name]) => {
      const imports = new OpsetImports();
      const useOpset: WriteContext["useOpset"] = (domain, opset) => {
        imports.use(domain, opset ?? imports.versions.get(domain) ?? model.versions.get(domain));
      };
      const inner = { ...context, placeWeight: context.placeInner, useOpset };
      const writeBody = (graph: Graph): Proto<"Graph"> => writeGraph(graph, inner);
      const {
        inputs = [],
        outputs = [],
        initializers = [],
        nodes = [],
        valueInfo = [],
        ...body
      } = writeBody(definition.body);
      if (initializers.length > 0) useOpset("");
      const attributes = [...definition.attributes];
      return {
        name,
        domain: definition.domain,
        overload: definition.overload || undefined,
        doc: body.doc,
        metadata: body.metadata,
        inputs: inputs.map((input) => input.name ?? ""),
        outputs: outputs.map((output) => output.name ?? ""),
        // A function has no initializers.
        nodes: [...initializers.map(constantNode), ...nodes],
        valueInfo: [...inputs, ...valueInfo, ...outputs].filter(({ type }) => type !== undefined),
        attributeNames: attributes.flatMap(([key, fallback]) => (fallback ? [] : key)),
        attributes: attributes.flatMap(([key, fallback]) =>
          fallback ? writeAttribute(key, fallback, writeBody, context.placeInner) : [],
        ),
        opsets: imports.write(),
      };
    });
  }
}
