import type { Attribute, Graph, GraphValue, Node } from "../../graph/index.ts";
import { isPure } from "../../ops/index.ts";
import type { Constant } from "../../tensor/index.ts";
import type { Rewrite } from "../rewrite.ts";

/** Weights up to this size are compared by their contents, and larger ones by identity. */
const MOST_COMPARED_BYTES = 256;

/** Gives each thing a short key, which is the same for two things only if they are interchangeable. */
export class Keys {
  readonly #keys = new Map<unknown, number>();

  identity(thing: unknown): number {
    const key = this.#keys.get(thing) ?? this.#keys.size;
    this.#keys.set(thing, key);
    return key;
  }

  constant(constant: Constant): number {
    const known = this.#keys.get(constant);
    if (known !== undefined) return known;
    const { dtype, dims, deferred } = constant;
    if (constant.byteLength > MOST_COMPARED_BYTES || deferred !== undefined) return this.identity(constant);
    const contents = dtype === "string" ? JSON.stringify(constant.tensor.data) : constant.bytes.join();
    const key = this.identity(`${dtype}[${dims}]${contents}`);
    this.#keys.set(constant, key);
    return key;
  }

  value(value: GraphValue): number {
    return value.isWeight && value.constant !== undefined ? this.constant(value.constant) : this.identity(value);
  }

  #attribute(attribute: Attribute): string {
    switch (attribute.type) {
      case "int":
      case "ints":
        return `${attribute.value}`;
      case "float":
      case "floats":
        return `${[attribute.value].flat().map((item) => (Object.is(item, -0) ? "-0" : item))}`;
      case "string":
      case "strings":
        return attribute.bytes ? `#${this.identity(attribute)}` : JSON.stringify(attribute.value);
      case "tensor":
        return `#${this.constant(attribute.value)}`;
      default:
        return `#${this.identity(attribute.value)}`;
    }
  }

  /** All that decides a node's outputs but for its attributes, which few nodes need to have compared. */
  call({ domain, op, opset, device, inputs, outputNames }: Node): string {
    let key = `${this.identity(`${domain}:${op}`)} ${opset} ${this.identity(device)} `;
    for (const name of outputNames) key += name === "" ? "-" : "+";
    for (const input of inputs) key += input === undefined ? "," : `,${this.value(input)}`;
    return key;
  }

  attributes({ attributes }: Pick<Node, "attributes">): string {
    if (attributes.size === 0) return "";
    const stated = Array.from(
      attributes,
      ([name, attribute]) => `${this.identity(name)}=${this.#attribute(attribute)}`,
    );
    return stated.sort().join(";");
  }
}

/** A pure node that repeats an earlier one of its graph gives way to it. This must be the last rewrite tried. */
export function shareEqualNodes(): Rewrite {
  const keys = new Keys();
  // Each round visits a graph through a new `uses`, and starts afresh.
  let round: unknown;
  let seen = new Map<Graph, Map<string, Node>>();
  return {
    name: "share-equal-nodes",
    apply(node, _, { graph, uses }) {
      if (node.op === "Identity" || !isPure(node)) return undefined;
      if (round !== uses) [round, seen] = [uses, new Map()];
      const nodes = seen.get(graph) ?? new Map<string, Node>();
      seen.set(graph, nodes);
      const key = `${keys.call(node)} ${keys.attributes(node)}`;
      const earlier = nodes.get(key);
      if (earlier === undefined) nodes.set(key, node);
      return earlier?.outputs;
    },
  };
}
