import { type DType, fail } from "@sardonyx/core/internal";
import { control } from "../memory/control.ts";
import { type Expression, nodesOf, rewrite } from "../program/expression.ts";
import type { Vector } from "../wasm/code.ts";
import { absolute, i32, i64, int, long, select, v128 } from "../wasm/instructions.ts";
import { convert, fromIntegerLanes, integerLane } from "./convert.ts";
import type { Emitter } from "./emitter.ts";
import { gatherSite, loadSite, type Site } from "./lanes.ts";
import { narrowTo } from "./narrow.ts";
import { operationOf } from "./operations.ts";

/** The nodes of an expression that are already in registers. */
export type Known = Map<Expression, Vector>;

/** These give one of their operands, so their result needs no rounding or wrapping. */
const CHOOSERS = new Set(["Where", "Min", "Max", "QuickMin", "QuickMax"]);

export function operate(
  emit: Emitter,
  op: string,
  dtype: DType,
  operands: readonly Vector[],
  resultDType: DType = dtype,
): Vector {
  const operation = operationOf(op, dtype) ?? fail("UnsupportedOperator", `jit cannot compute ${op} on ${dtype}.`);
  const value = operation(emit, dtype, ...operands);
  return CHOOSERS.has(op) ? value : narrowTo(emit, resultDType, value);
}

function checkIndices(emit: Emitter, node: Expression & { kind: "index" }, indices: Vector, { count }: Site): Vector {
  const { fn } = emit;
  return fromIntegerLanes(emit, "int32", (lane) => {
    const given = fn.let(integerLane(node.operands[0].dtype, indices, Math.min(lane, count - 1)));
    const index = fn.let(select(i64.ltS(given, long(0)), i64.add(given, long(node.size)), given));
    fn.if(i32.eqz(i64.ltU(index, long(node.size))), () => {
      fn.do(i32.store(absolute(control.fault), int(node.fault + 1)));
      fn.do(i64.store(absolute(control.faultValue), given));
      fn.set(index, long(0));
    });
    return index;
  });
}

function evaluateNode(emit: Emitter, node: Expression, operands: readonly Vector[], site: Site): Vector {
  switch (node.kind) {
    case "literal":
      return emit.splat(node.dtype, node.value);
    case "load":
      return loadSite(emit, node.view, site);
    case "gather":
      return gatherSite(emit, node.view, node.offsets, site);
    case "index":
      return checkIndices(emit, node, operands[0], site);
    case "apply": {
      const { dtype } = node.operands[node.operands.length - 1];
      return node.op === "Cast"
        ? convert(emit, dtype, node.dtype, operands[0])
        : operate(emit, node.op, dtype, operands, node.dtype);
    }
    default:
      return fail("UnknownError", `A kernel read a ${node.kind} that it had not computed.`);
  }
}

/** Computes `root` for one vector, and adds every node on the way to `known`. */
export function evaluate(emit: Emitter, root: Expression, site: Site, known: Known = new Map()): Vector {
  const vectorOf = (node: Expression): Vector => known.get(node) ?? v128.zero;
  for (const node of nodesOf(root, (each) => known.has(each))) {
    if (known.has(node)) continue;
    const value = evaluateNode(emit, node, node.operands.map(vectorOf), site);
    known.set(node, node.kind === "literal" ? value : emit.fn.let(value));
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
