import type { Graph, GraphValue, Node } from "../graph/index.ts";
import { sameType } from "../tensor/index.ts";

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

/** Where a subgraph stands: in which scope, and as an attribute of which node. */
export interface Enclosure {
  readonly scope: NameScope;
  readonly owner: Node;
}

/**
 * The names that one graph's values get in a file. A value keeps its own unless the graph, or one around it, has that
 * name too. Even a later node's counts: an engine sorts nodes as it likes, and may then read the outer value or refuse.
 */
export class NameScope {
  readonly #graph: Graph;
  readonly #enclosure: Enclosure | undefined;
  readonly #unique: UniqueNames;
  readonly #names = new Map<GraphValue, string>();
  readonly #values = new Map<string, GraphValue>();
  readonly #defined = new Set<GraphValue>();

  /** Scopes that share `unique` never repeat a name, even where ONNX would let them. */
  constructor(graph: Graph, enclosure: Enclosure | undefined, unique: UniqueNames = new UniqueNames()) {
    this.#graph = graph;
    this.#enclosure = enclosure;
    this.#unique = unique;
  }

  /** Settles a value's name ahead of its definition. All must be settled before a subgraph is written. */
  reserve(value: GraphValue): string {
    const name = this.#names.get(value) ?? this.fresh(value);
    this.#names.set(value, name);
    return name;
  }

  define(value: GraphValue): string {
    this.#defined.add(value);
    return this.reserve(value);
  }

  /** A free name like the value's own. */
  fresh(value: GraphValue): string {
    const wanted = value.name;
    const name = this.#unique.claim(
      wanted,
      (each) => (each !== wanted && this.#graph.valuesByName.has(each)) || this.#clashesOutside(each, value),
    );
    this.#values.set(name, value);
    return name;
  }

  /** The name of a value that has been defined, here or further out. */
  find(value: GraphValue): string | undefined {
    return this.#defined.has(value) ? this.#names.get(value) : this.#enclosure?.scope.find(value);
  }

  /** The owner's outputs come after its subgraphs in any order, but ONNX's checker holds their names to their types. */
  #clashesOutside(name: string, value: GraphValue): boolean {
    if (this.#enclosure === undefined) return false;
    const { scope, owner } = this.#enclosure;
    const other = scope.#values.get(name);
    const isFree = other === undefined || (other.producer === owner && sameType(other.type, value.type));
    return !isFree || scope.#clashesOutside(name, value);
  }
}
