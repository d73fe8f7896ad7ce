import { Constant, type Tensor } from "../tensor/index.ts";

/** A constant's place in the tree of all that was made from it. It outlives the elements, which it holds weakly. */
interface Lineage {
  readonly id: number;
  readonly children: Map<string, Lineage>;
  constant?: WeakRef<Constant>;
}

/** Inference makes constants up to this size afresh for each shape, so they are known by their contents. */
const MOST_COMPARED_ELEMENTS = 1024;
/** A table that is sliced anew for each length must not be remembered without end. */
const MOST_CHILDREN = 64;

const lineages = new WeakMap<Constant, Lineage>();
let nextId = 0;

const newLineage = (): Lineage => ({ id: nextId++, children: new Map() });
const isLarge = (constant: Constant): boolean => constant.elementCount > MOST_COMPARED_ELEMENTS;

function lineageOf(constant: Constant): Lineage {
  const lineage = lineages.get(constant) ?? newLineage();
  lineages.set(constant, lineage);
  return lineage;
}

function childOf({ children }: Lineage, key: string): Lineage {
  const child = children.get(key) ?? newLineage();
  children.delete(key);
  children.set(key, child);
  for (const oldest of children.keys()) {
    if (children.size <= MOST_CHILDREN) break;
    children.delete(oldest);
  }
  return child;
}

function keyOf(source: Constant | undefined): string {
  if (source === undefined) return "";
  if (isLarge(source) || source.dtype === "string") return `#${lineageOf(source).id}`;
  return `${source.dtype}[${source.dims}]${String.fromCharCode.apply(null, source.bytes as unknown as number[])}`;
}

/**
 * The constant that `recipe` makes from `sources`. While anything still holds an earlier result, that very object is
 * given again, so a model that is compiled for many shapes has one copy of its folded weights.
 */
export function derived(
  recipe: string,
  sources: readonly (Constant | undefined)[],
  make: () => Constant | Tensor,
): Constant {
  const parent = sources.find((source) => source !== undefined && isLarge(source));
  const lineage = parent && childOf(lineageOf(parent), [recipe, ...sources.map(keyOf)].join(" "));
  const known = lineage?.constant?.deref();
  if (known !== undefined) return known;
  const made = make();
  const constant = made instanceof Constant ? made : Constant.fromTensor(made);
  if (lineage !== undefined) {
    lineage.constant = new WeakRef(constant);
    lineages.set(constant, lineage);
  }
  return constant;
}
