import { type DType, dtypeInfo, integerRange, isBigInteger, isFloat } from "@sardonyx/core/kit";
import type { Size } from "../sizes/size.ts";
import { BOOKKEEPING_COST, type Operation, operations } from "./operations.ts";
import { type View, viewKey } from "./view.ts";

export type Fold = Extract<Operation, "Add" | "Mul" | "Max" | "Min" | "QuickMax">;

/** The value of one element of a step's output. All its views have the step's dims. */
export type Expression = { readonly dtype: DType; readonly operands: readonly Expression[] } & (
  | { readonly kind: "literal"; readonly value: number | bigint }
  | { readonly kind: "load"; readonly view: View }
  /** Reads `view` as many elements further on as the int32 in `offsets` says. */
  | { readonly kind: "gather"; readonly view: View; readonly offsets: View }
  /** What a product, a window or a tile has just computed, still in registers. */
  | { readonly kind: "result" }
  | { readonly kind: "apply"; readonly op: Operation }
  /** Folds its operand over the step's reduced axes. */
  | { readonly kind: "reduce"; readonly fold: Fold }
  /** An index into `size` positions, counted from the end if negative. One out of range raises `fault` and gives 0. */
  | { readonly kind: "index"; readonly size: Size; readonly fault: number }
);

export function literal(dtype: DType, value: number | bigint): Expression {
  return { kind: "literal", dtype, operands: [], value };
}

export function load(view: View): Expression {
  return { kind: "load", dtype: view.region.dtype, operands: [], view };
}

export function gather(view: View, offsets: View): Expression {
  return { kind: "gather", dtype: view.region.dtype, operands: [], view, offsets };
}

export function result(dtype: DType): Expression {
  return { kind: "result", dtype, operands: [] };
}

/** A plain number stands for a literal of the other operands' dtype. */
export function apply(op: Operation, ...given: readonly (Expression | number)[]): Expression {
  const dtype = given.findLast((operand) => typeof operand !== "number")?.dtype ?? "float32";
  const operands = given.map((operand) => (typeof operand === "number" ? literal(dtype, operand) : operand));
  return { kind: "apply", dtype: operations[op].gives === "truth" ? "bool" : dtype, operands, op };
}

export function cast(operand: Expression, dtype: DType): Expression {
  return operand.dtype === dtype ? operand : { kind: "apply", dtype, operands: [operand], op: "Cast" };
}

/** A quicker cast, for a float32 that is a whole number within the range of `dtype`, which has at most 16 bits. */
export function castWhole(operand: Expression, dtype: DType): Expression {
  return { kind: "apply", dtype, operands: [operand], op: "Whole" };
}

/** Integers that sort as `operand` does, with NaN above every number. */
export function sortKey(operand: Expression): Expression {
  if (!isFloat(operand.dtype)) return operand;
  return { kind: "apply", dtype: operand.dtype === "float64" ? "int64" : "int32", operands: [operand], op: "SortKey" };
}

export function checkedIndex(operand: Expression, size: Size, fault: number): Expression {
  return { kind: "index", dtype: "int32", operands: [operand], size, fault };
}

export function reduce(fold: Fold, operand: Expression): Expression {
  return { kind: "reduce", dtype: operand.dtype, operands: [operand], fold };
}

/** Each node once, after its operands. Nodes that `stops` accepts are listed, but not looked into. */
export function nodesOf(root: Expression, stops?: (node: Expression) => boolean): Expression[] {
  const seen = new Set<Expression>();
  // Fusion bounds the size of an expression, so recursion is safe.
  const visit = (node: Expression): void => {
    if (seen.has(node)) return;
    if (!stops?.(node)) for (const operand of node.operands) visit(operand);
    seen.add(node);
  };
  visit(root);
  return [...seen];
}

export function ownViews(node: Expression): View[] {
  return node.kind === "load" ? [node.view] : node.kind === "gather" ? [node.view, node.offsets] : [];
}

export function viewsIn(root: Expression): View[] {
  return nodesOf(root).flatMap(ownViews);
}

/** Rebuilds from the leaves up. `change` sees each node with its new operands. */
export function rewrite(root: Expression, change: (node: Expression) => Expression): Expression {
  const rebuilt = new Map<Expression, Expression>();
  for (const node of nodesOf(root)) {
    const operands = node.operands.map((operand) => rebuilt.get(operand) ?? operand);
    rebuilt.set(
      node,
      change(operands.every((operand, i) => operand === node.operands[i]) ? node : { ...node, operands }),
    );
  }
  return rebuilt.get(root) ?? root;
}

export function mapViews(root: Expression, change: (view: View) => View): Expression {
  return rewrite(root, (node) => {
    if (node.kind === "gather") return { ...node, view: change(node.view), offsets: change(node.offsets) };
    return node.kind === "load" ? { ...node, view: change(node.view) } : node;
  });
}

/** What tells a node from others with the same operands. */
export function labelOf(node: Expression, nameView: (view: View) => string = viewKey): string {
  switch (node.kind) {
    case "literal":
      return Object.is(node.value, -0) ? "-0" : String(node.value);
    case "load":
      return nameView(node.view);
    case "gather":
      return `${nameView(node.view)} at ${nameView(node.offsets)}`;
    case "result":
      return "result";
    case "apply":
      return node.op;
    case "reduce":
      return `Reduce${node.fold}`;
    case "index":
      return `Index<${node.size},${node.fault}>`;
  }
}

/** Makes equal subexpressions one node, so that each is computed once. */
export function shareEqualNodes(root: Expression): Expression {
  const byKey = new Map<string, Expression>();
  const numbers = new Map<Expression, number>();
  return rewrite(root, (node) => {
    const key = `${node.dtype} ${labelOf(node)} ${node.operands.map((operand) => numbers.get(operand))}`;
    const shared = byKey.get(key) ?? node;
    byKey.set(key, shared);
    if (!numbers.has(shared)) numbers.set(shared, numbers.size);
    return shared;
  });
}

/** What a fold gives for no terms. */
export function identityOf(fold: Fold, dtype: DType): number | bigint {
  if (fold === "Add" || fold === "Mul") return fold === "Add" ? 0 : 1;
  const [least, most] = isFloat(dtype) ? [-Infinity, Infinity] : integerRange(dtype);
  const bound = fold === "Min" ? most : least;
  return isBigInteger(dtype) ? bound : Number(bound);
}

/** A kernel with any 64-bit value works on half as many elements at a time. */
export function hasWideValues(root: Expression): boolean {
  return nodesOf(root).some(({ dtype }) => dtypeInfo[dtype].bits === 64);
}

function ownCost(node: Expression): number {
  if (node.kind === "apply") return operations[node.op].cost;
  return node.operands.length === 0 ? 0 : BOOKKEEPING_COST;
}

/** Roughly the instructions that one vector of an expression takes, without its loads. */
export function costOf(root: Expression): number {
  return nodesOf(root).reduce((sum, node) => sum + ownCost(node), 0);
}
