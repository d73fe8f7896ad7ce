import { fail } from "@sardonyx/core/kit";
import type { Vector } from "../ir/values.ts";
import { type Expression, nodesOf, rewrite } from "../program/expression.ts";
import { gatherSite, loadSite } from "./access.ts";
import { type Emitter, splat } from "./emitter.ts";
import { checkIndices } from "./faults.ts";
import { operate } from "./operations.ts";
import type { Site } from "./sites.ts";

/** The nodes of an expression that are already in registers. */
export type Known = Map<Expression, Vector>;

function evaluateNode(emit: Emitter, node: Expression, operands: readonly Vector[], site: Site): Vector {
  switch (node.kind) {
    case "literal":
      return splat(node.dtype, node.value);
    case "load":
      return loadSite(emit, node.view, site);
    case "gather":
      return gatherSite(emit, node.view, node.offsets, site);
    case "index":
      return checkIndices(emit, node, operands[0], site.count);
    case "apply":
      return operate(emit, node.op, node.operands[node.operands.length - 1].dtype, operands, node.dtype);
    default:
      return fail("UnknownError", `A kernel read a ${node.kind} that it had not computed.`);
  }
}

/** Computes `root` for one vector, and adds every node on the way to `known`. */
export function evaluate(emit: Emitter, root: Expression, site: Site, known: Known = new Map()): Vector {
  const vectorOf = (node: Expression): Vector => known.get(node) as Vector;
  for (const node of nodesOf(root, (each) => known.has(each))) {
    if (known.has(node)) continue;
    const value = evaluateNode(emit, node, node.operands.map(vectorOf), site);
    known.set(node, node.kind === "literal" ? value : emit.code.let(value));
  }
  return vectorOf(root);
}

/** Computes what a kernel does with each result before it stores it. */
export function finish(emit: Emitter, epilogue: Expression, site: Site, result: Vector): Vector {
  const results = nodesOf(epilogue).filter(({ kind }) => kind === "result");
  return evaluate(emit, epilogue, site, new Map(results.map((node) => [node, result])));
}

/** Takes a bias out of an epilogue, so that a sum can start from it and save an addition. */
export function splitBias(value: Expression): { bias: Expression | undefined; epilogue: Expression } {
  const readers = nodesOf(value).filter(({ operands }) => operands.some(({ kind }) => kind === "result"));
  const [sum] = readers;
  const isSum = readers.length === 1 && sum.kind === "apply" && sum.op === "Add";
  const bias = isSum
    ? sum.operands.find((node) => node.kind === "load" && node.view.region.role === "constant")
    : undefined;
  if (bias === undefined) return { bias, epilogue: value };
  return {
    bias,
    epilogue: rewrite(value, (node) => (node === sum ? sum.operands[1 - sum.operands.indexOf(bias)] : node)),
  };
}
