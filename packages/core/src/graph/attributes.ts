import { fail, quote } from "../errors/index.ts";
import type { Constant, ValueType } from "../tensor/index.ts";
import type { Graph } from "./graph.ts";

/** What each type of attribute holds. An integer is a bigint only where a number cannot hold it exactly. */
export interface AttributeValues {
  int: number | bigint;
  ints: readonly (number | bigint)[];
  float: number;
  floats: readonly number[];
  string: string;
  strings: readonly string[];
  tensor: Constant;
  tensors: readonly Constant[];
  graph: Graph;
  graphs: readonly Graph[];
  type: ValueType;
  types: readonly ValueType[];
}

export type AttributeType = keyof AttributeValues;

export type Attribute =
  | {
      [Type in AttributeType]: {
        readonly type: Type;
        readonly value: AttributeValues[Type];
        /** The bytes of each string, kept only when some are not UTF-8, as custom operators' often are not. */
        readonly bytes?: readonly Uint8Array[];
      };
    }[AttributeType]
  /** Inside a function: stands for the caller's attribute of the name `value`. */
  | { readonly type: "reference"; readonly value: string; readonly referenced: AttributeType };

const NONE: ReadonlyMap<string, Attribute> = new Map();

/**
 * A node's attributes. Iteration and `has` cover those that the node states. The typed getters fall back to the
 * operator's default, then to the caller's, and throw when there is neither.
 */
export class Attributes implements Iterable<[string, Attribute]> {
  static readonly empty: Attributes = new Attributes();
  readonly #stated: ReadonlyMap<string, Attribute>;
  readonly #defaults: ReadonlyMap<string, Attribute>;

  constructor(stated: ReadonlyMap<string, Attribute> = NONE, defaults: ReadonlyMap<string, Attribute> = NONE) {
    this.#stated = stated;
    this.#defaults = defaults;
  }

  get size(): number {
    return this.#stated.size;
  }

  [Symbol.iterator](): Iterator<[string, Attribute]> {
    return this.#stated.entries();
  }

  has(name: string): boolean {
    return this.#stated.has(name);
  }

  get(name: string): Attribute | undefined {
    return this.#stated.get(name) ?? this.#defaults.get(name);
  }

  /** The value, or `undefined` when the attribute is absent and has no default. */
  optional<Type extends AttributeType>(name: string, type: Type): AttributeValues[Type] | undefined {
    const attribute = this.get(name);
    if (attribute === undefined || attribute.type === type) return attribute?.value as AttributeValues[Type];
    return fail(
      "InvalidAttributeType",
      `the attribute ${quote(name)} has the type ${attribute.type}, expected ${type}.`,
    );
  }

  required<Type extends AttributeType>(
    name: string,
    type: Type,
    fallback?: AttributeValues[Type],
  ): AttributeValues[Type] {
    return this.optional(name, type) ?? fallback ?? fail("InvalidGraph", `the attribute ${quote(name)} is missing.`);
  }

  int(name: string, fallback?: number): number {
    return Number(this.required(name, "int", fallback));
  }

  /** An integer attribute read as on or off. An absent one is off. */
  flag(name: string): boolean {
    return this.int(name, 0) !== 0;
  }

  ints(name: string, fallback?: readonly number[]): number[] {
    return this.required(name, "ints", fallback).map(Number);
  }

  optionalInts(name: string): number[] | undefined {
    return this.optional(name, "ints")?.map(Number);
  }

  float(name: string, fallback?: number): number {
    return this.required(name, "float", fallback);
  }

  floats(name: string, fallback?: readonly number[]): readonly number[] {
    return this.required(name, "floats", fallback);
  }

  string(name: string, fallback?: string): string {
    return this.required(name, "string", fallback);
  }

  strings(name: string, fallback?: readonly string[]): readonly string[] {
    return this.required(name, "strings", fallback);
  }

  /** A string attribute that must be one of `choices`. */
  choice<const Choice extends string>(name: string, choices: readonly Choice[], fallback?: Choice): Choice {
    const value = this.string(name, fallback);
    if ((choices as readonly string[]).includes(value)) return value as Choice;
    const expected = choices.join(", ");
    return fail(
      "UnsupportedOperatorAttribute",
      `the attribute ${quote(name)} is ${quote(value)}, expected one of ${expected}.`,
    );
  }

  graph(name: string): Graph {
    return this.required(name, "graph");
  }

  /** A copy with each of `changes` set, or removed where it is `undefined`. */
  with(changes: Iterable<readonly [string, Attribute | undefined]>): Attributes {
    const stated = new Map(this.#stated);
    for (const [name, attribute] of changes) {
      if (attribute === undefined) stated.delete(name);
      else stated.set(name, attribute);
    }
    return new Attributes(stated, this.#defaults);
  }

  withDefaults(defaults: ReadonlyMap<string, Attribute>): Attributes {
    return defaults === this.#defaults ? this : new Attributes(this.#stated, defaults);
  }

  subgraphs(): Graph[] {
    const graphs: Graph[] = [];
    for (const attribute of this.#stated.values()) {
      if (attribute.type === "graph") graphs.push(attribute.value);
      else if (attribute.type === "graphs") graphs.push(...attribute.value);
    }
    return graphs;
  }

  /** These attributes with each subgraph replaced, or the very same object when none changes. */
  mapSubgraphs(replace: (graph: Graph) => Graph): Attributes {
    const changes: [string, Attribute][] = [];
    for (const [name, attribute] of this.#stated) {
      if (attribute.type === "graph") {
        const value = replace(attribute.value);
        if (value !== attribute.value) changes.push([name, { type: "graph", value }]);
      } else if (attribute.type === "graphs") {
        const value = attribute.value.map(replace);
        if (value.some((graph, i) => graph !== attribute.value[i])) changes.push([name, { type: "graphs", value }]);
      }
    }
    return changes.length === 0 ? this : this.with(changes);
  }
}
