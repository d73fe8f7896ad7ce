import type { Graph, GraphValue } from "../graph/index.ts";

/** Hands out names, each once. */
export class UniqueNames {
  readonly #taken = new Set<string>();
  readonly #counts = new Map<string, number>();

  /** `wanted` itself where it is free. `isBarred` rules out further names. */
  claim(wanted: string, isBarred?: (name: string) => boolean): string {
    let name = wanted;
    while (name === "" || this.#taken.has(name) || isBarred?.(name)) {
      const count = (this.#counts.get(wanted) ?? 0) + 1;
      this.#counts.set(wanted, count);
      name = `${wanted}_${count}`;
    }
    this.#taken.add(name);
    return name;
  }
}

/** The names that one graph's values get in a file. A value keeps its own name wherever ONNX allows that. */
export class NameScope {
  readonly #graph: Graph;
  readonly #outer: NameScope | undefined;
  readonly #unique: UniqueNames;
  readonly #names = new Map<GraphValue, string>();
  readonly #defined = new Set<string>();
  readonly #captured: ReadonlySet<string | undefined>;

  /** Scopes that share `unique` never repeat a name, even where ONNX would let them. */
  constructor(graph: Graph, outer: NameScope | undefined, unique: UniqueNames = new UniqueNames()) {
    this.#graph = graph;
    this.#outer = outer;
    this.#unique = unique;
    this.#captured = new Set(outer && graph.captures.map((value) => outer.find(value)));
  }

  /** Gives a value first choice of its name, ahead of its definition. */
  reserve(value: GraphValue): string {
    const name = this.#names.get(value) ?? this.fresh(value);
    this.#names.set(value, name);
    return name;
  }

  define(value: GraphValue): string {
    const name = this.reserve(value);
    this.#defined.add(name);
    return name;
  }

  /** A free name like the value's own. An input or a weight may hide an outer name, but a node's output may not. */
  fresh({ name: wanted, producer }: Pick<GraphValue, "name" | "producer">): string {
    return this.#unique.claim(
      wanted,
      (name) =>
        this.#captured.has(name) ||
        (name !== wanted && this.#graph.valuesByName.has(name)) ||
        ((producer !== undefined || name !== wanted) && this.#isDefinedOutside(name)),
    );
  }

  owns(value: GraphValue): boolean {
    return this.#names.has(value);
  }

  find(value: GraphValue): string | undefined {
    return this.#names.get(value) ?? this.#outer?.find(value);
  }

  #isDefinedOutside(name: string): boolean {
    return this.#outer !== undefined && (this.#outer.#defined.has(name) || this.#outer.#isDefinedOutside(name));
  }
}
