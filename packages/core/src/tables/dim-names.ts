import type { Dim, ValueType } from "../tensor/index.ts";
import type { ResolvedInput } from "./profile.ts";

export function mapDims(type: ValueType, change: (dim: Dim) => Dim): ValueType {
  if (type.kind === "tensor") return { ...type, dims: type.dims?.map(change) ?? null };
  if (type.kind === "map") return { ...type, value: mapDims(type.value, change) };
  return type.kind === "unknown" ? type : { ...type, element: mapDims(type.element, change) };
}

/**
 * Inference takes dimensions of one name to be equal, but files reuse names carelessly. So each repeat of a name that
 * the caller did not give goes by an alias inside the graph, and by the file's name outside.
 */
export class DimNames {
  readonly #inUse = new Set<string>();
  readonly #spoken = new Set<string>();
  readonly #originals = new Map<Dim, string>();

  constructor(inputs: readonly ResolvedInput[]) {
    for (const { type, namesBind } of inputs) {
      mapDims(type, (dim) => {
        if (typeof dim === "string") (namesBind ? this.#inUse : this.#spoken).add(dim);
        return dim;
      });
    }
  }

  /** The input's type inside the graph. To be called once for each input. */
  inside({ type, namesBind }: ResolvedInput): ValueType {
    // The items of a sequence share their declared dims, but not their sizes.
    if (type.kind !== "tensor") return mapDims(type, (dim) => (typeof dim === "string" ? null : dim));
    return namesBind ? type : mapDims(type, (dim) => (typeof dim === "string" ? this.#distinct(dim) : dim));
  }

  outside(type: ValueType): ValueType {
    return this.#originals.size === 0 ? type : mapDims(type, (dim) => this.#originals.get(dim) ?? dim);
  }

  #distinct(name: string): string {
    let alias = name;
    for (let n = this.#originals.size + 2; this.#inUse.has(alias) || (alias !== name && this.#spoken.has(alias)); n++) {
      alias = `${name}_${n}`;
    }
    this.#inUse.add(alias);
    if (alias !== name) this.#originals.set(alias, name);
    return alias;
  }
}
