import { checkLimit, fail, inContext, quote } from "../errors/index.ts";
import type { Attribute, FunctionDefinition, Graph } from "../graph/index.ts";
import { readAttributes } from "./read-attribute.ts";
import { canonicalDomain, type GraphContext, readGraph, readOpsets } from "./read-graph.ts";
import type { TensorContext } from "./read-tensor.ts";
import type { Proto } from "./schema.ts";

/** What the calls in a graph amount to once all are inlined. */
interface Expansion {
  readonly nodes: number;
  readonly depth: number;
}

export function functionKey(domain: string | undefined, name = "", overload = ""): string {
  return JSON.stringify([canonicalDomain(domain), name, overload]);
}

/** A model's local functions, each read when first called, so that a callee exists before its caller. */
export class FunctionLibrary implements GraphContext {
  readonly limits: TensorContext["limits"];
  readonly openExternal: TensorContext["openExternal"];
  readonly reserve: TensorContext["reserve"];
  readonly opsets: ReadonlyMap<string, number>;
  readonly #protos = new Map<string, Proto<"Function">>();
  readonly #definitions = new Map<Proto<"Function">, FunctionDefinition>();
  readonly #expansions = new Map<FunctionDefinition | undefined, Expansion>();
  readonly #reading = new Set<Proto<"Function">>();

  constructor(protos: readonly Proto<"Function">[], opsets: ReadonlyMap<string, number>, context: TensorContext) {
    this.limits = context.limits;
    this.openExternal = context.openExternal;
    this.reserve = context.reserve;
    this.opsets = opsets;
    for (const proto of protos) {
      const key = functionKey(proto.domain, proto.name, proto.overload);
      if (this.#protos.has(key)) fail("InvalidGraph", `The function ${quote(proto.name ?? "")} is defined twice.`);
      this.#protos.set(key, proto);
    }
  }

  readonly definitionOf = ({ domain, op, overload }: Proto<"Node">): FunctionDefinition | undefined => {
    const proto = this.#protos.size === 0 ? undefined : this.#protos.get(functionKey(domain, op, overload));
    return proto && this.#define(proto);
  };

  /** Every function, called or not, in the file's order. */
  all(): FunctionDefinition[] {
    return Array.from(this.#protos.values(), (proto) => this.#define(proto));
  }

  /** A few lines of functions can stand for billions of nodes, so they are counted before anything inlines them. */
  checkExpansion(graph: Graph): Expansion {
    let nodes = 0;
    let depth = 0;
    for (const { definition } of this.#protos.size === 0 ? [] : graph.allNodes()) {
      const callee = this.#expansions.get(definition);
      nodes += callee?.nodes ?? 0;
      depth = Math.max(depth, callee?.depth ?? 0);
    }
    checkLimit(this.limits, "nesting", depth, "The depth of function calls");
    checkLimit(this.limits, "functionExpansion", nodes, "The number of nodes that functions expand to");
    return { nodes, depth };
  }

  #define(proto: Proto<"Function">): FunctionDefinition {
    const known = this.#definitions.get(proto);
    if (known !== undefined) return known;
    const name = quote(proto.name ?? "");
    if (this.#reading.has(proto))
      fail("InvalidGraph", `the function ${name} calls itself, and ONNX forbids recursion.`);
    this.#reading.add(proto);
    checkLimit(this.limits, "nesting", this.#reading.size, "the depth of function calls");
    try {
      const definition = this.#read(proto);
      const { nodes, depth } = this.checkExpansion(definition.body);
      this.#expansions.set(definition, { nodes: nodes + definition.body.allNodes().length, depth: depth + 1 });
      this.#definitions.set(proto, definition);
      this.#reading.delete(proto);
      return definition;
    } catch (error) {
      throw inContext(error, `function ${name}`, "ONNXParseError");
    }
  }

  #read(proto: Proto<"Function">): FunctionDefinition {
    const { name = "", overload = "", nodes, doc, metadata, valueInfo = [] } = proto;
    const context = { ...this, opsets: new Map([...this.opsets, ...readOpsets(proto.opsets)]) };
    const declared = new Map(valueInfo.map((info) => [info.name, info]));
    const [inputs, outputs] = [proto.inputs, proto.outputs].map((names = []) =>
      names.map((each) => declared.get(each) ?? { name: each }),
    );
    return {
      name,
      domain: canonicalDomain(proto.domain),
      overload,
      body: readGraph({ name, inputs, outputs, nodes, doc, metadata, valueInfo }, context),
      attributes: new Map<string, Attribute | undefined>([
        ...(proto.attributeNames ?? []).map((each) => [each, undefined] as const),
        ...readAttributes(proto.attributes ?? [], context, (graph) => readGraph(graph, context)),
      ]),
    };
  }
}
