import { type Graph, type GraphValue, type Node, nodeLabel, weightValue } from "../graph/index.ts";
import { type Draft, isHalfFloat, type Site, traitsOf, transformGraph, unroundedOf } from "../ops/index.ts";
import { type Constant, type DType, dtypeInfo } from "../tensor/index.ts";
import { derived } from "./derived.ts";
import { operand } from "./match.ts";
import { nameOutputs } from "./name-outputs.ts";
import { applyRewrites, isBuiltIn, type PassOptions } from "./rewrite.ts";
import { foldKnownValues } from "./rewrites/fold.ts";
import { dropIdleCast } from "./rewrites/no-ops.ts";
import { shareEqualNodes } from "./rewrites/share.ts";

export interface WideningOptions extends PassOptions {
  /** For an engine that takes 16-bit floats: weights stay so, behind Casts, and so do nodes that lose nothing by it. */
  readonly sparingly?: boolean | undefined;
}

const isHalf = (value: GraphValue | undefined): boolean => isHalfFloat(value?.dtype);

function widenConstant(constant: Constant): Constant {
  return derived("widen", [constant], () => ({ ...(unroundedOf(constant) ?? constant.peek()), dtype: "float32" }));
}

/** Whether the node means the same on wider floats. The rest keep their dtypes, with Casts around them. */
function canWiden(node: Node): boolean {
  if (!isBuiltIn(node) || node.is("BitCast") || node.attributes.subgraphs().length > 0) return false;
  const values = [...node.reads(), ...node.outputs.filter(({ name }) => name !== "")];
  return values.some(isHalf) && values.every(({ dtype }) => dtype !== null && dtype !== "string");
}

/** The 16-bit floats that would lose something by being rounded to their dtype. */
export function inexactHalfFloats(graph: Graph): Set<GraphValue> {
  const inexact = new Set(graph.weights.filter(({ constant }) => constant && unroundedOf(constant)));
  for (const node of graph.allNodes()) {
    if (node.is("Cast", "CastLike", "Constant") || !canWiden(node)) continue;
    if (traitsOf(node).selects && !node.reads().some((value) => inexact.has(value))) continue;
    for (const output of node.outputs) if (isHalf(output)) inexact.add(output);
  }
  return inexact;
}

/**
 * Computes in float32 what the graph computes in float16 or bfloat16. Its inputs and outputs keep their dtypes, and a
 * Cast of the model's own to a 16-bit float still rounds. Run it before lowering, whose own Casts would count as such.
 */
export function widenFloats(graph: Graph, options: WideningOptions = {}): Graph {
  if (!graph.allNodes().some(canWiden)) return graph;
  const inexact = options.sparingly ? inexactHalfFloats(graph) : undefined;
  const weights = new Map<GraphValue, GraphValue>();
  /** The original values that are now a Cast of a wide one, which their readers take instead. */
  const narrowed = new Set<GraphValue | undefined>();
  const cast = (draft: Draft, x: GraphValue, dtype: DType): GraphValue => {
    draft.opset = Math.max(draft.opset, 6);
    return draft.op("Cast", [x], { to: dtypeInfo[dtype].code });
  };

  function widenInput(draft: Draft, input: GraphValue, original: GraphValue | undefined): GraphValue {
    if (input.producer !== undefined && narrowed.has(original)) return operand(input.producer);
    const { constant } = input;
    if (!constant?.isReadable || (options.sparingly && !unroundedOf(constant))) return cast(draft, input, "float32");
    const weight = weights.get(input) ?? weightValue(`${input.name}~wide`, widenConstant(constant));
    weights.set(input, weight);
    return weight;
  }

  function visit(node: Node, draft: Draft, { original }: Site): GraphValue[] | undefined {
    if (node.is("Constant") || !canWiden(node)) return undefined;
    if (inexact && traitsOf(node).selects && !original.reads().some((value) => inexact.has(value))) return undefined;
    const inputs = node.inputs.map((input, i) =>
      input && isHalf(input) ? widenInput(draft, input, original.inputs[i]) : input,
    );
    const fill = node.is("ConstantOfShape") ? node.attributes.optional("value", "tensor") : undefined;
    const wide = draft.add({
      ...node,
      name: nodeLabel(node),
      inputs: node.is("CastLike") ? inputs.with(1, node.inputs[1]) : inputs,
      outputNames: node.outputNames.map((name) => name && draft.freshName()),
      attributes: fill
        ? node.attributes.with([["value", { type: "tensor", value: widenConstant(fill) }]])
        : node.attributes,
    });
    return wide.outputs.map((output, i) => {
      const { dtype } = node.outputs[i];
      if (dtype === null || dtype === output.dtype) return output;
      narrowed.add(original.outputs[i]);
      return cast(draft, output, dtype);
    });
  }

  const widened = transformGraph(graph, { limits: options.limits, lenient: options.lenient, visit });
  return nameOutputs(applyRewrites(widened, [foldKnownValues, dropIdleCast, shareEqualNodes()], options), options);
}
