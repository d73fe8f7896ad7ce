import { fail } from "../../errors/index.ts";
import type { Fact, Graph, GraphValue } from "../../graph/index.ts";
import { type Dim, tensorType, withoutOptional } from "../../tensor/index.ts";
import type { RuleContext } from "../definition.ts";
import { checkOneElement } from "../operand-checks.ts";
import { checkBodyOutputs, faultOf, inferRecurrence, stackedType } from "./body.ts";

/** The trip number and the condition are scalars, unless the body declares them as vectors of one element. */
export function counterDims(body: Graph, index: 0 | 1): number[] {
  return body.inputs[index]?.dims?.length === 1 ? [1] : [];
}

function isTrue({ constant }: GraphValue): boolean {
  return constant?.isReadable === true && constant.tensor.data[0] === 1;
}

/** Whether only the trip count can end the loop, once it has begun. */
export function neverBreaks(body: Graph): boolean {
  let condition = body.outputs[0];
  while (condition.producer?.is("Identity") && condition.producer.inputs[0]) condition = condition.producer.inputs[0];
  return condition === body.inputs[1] || isTrue(condition);
}

function tripCount(node: RuleContext, body: Graph): Dim {
  const [limit, condition] = node.inputs;
  if (node.numbers(1)?.[0] === 0) return 0;
  const most = limit === undefined ? null : (node.elements(0)?.[0] ?? null);
  if (typeof most === "number" && most <= 0) return 0;
  return (condition === undefined || isTrue(condition)) && neverBreaks(body) ? most : null;
}

export function loopRule(node: RuleContext): Fact[] {
  for (const control of node.inputs.slice(0, 2)) if (control !== undefined) checkOneElement(control);
  const initial = node.inputs.slice(2).map((_, i) => node.input(i + 2).type);
  if (node.outputCount < initial.length) {
    fail("InvalidGraph", `it carries ${initial.length} values, but has only ${node.outputCount} outputs.`);
  }
  checkBodyOutputs(node, "body", node.outputCount + 1);
  const declared = node.attributes.graph("body");
  const counters = [tensorType("int64", counterDims(declared, 0)), tensorType("bool", counterDims(declared, 1))];
  const { body, carried } = inferRecurrence(node, {
    initial,
    firstOutput: 1,
    bodyInputs: (types) => [...counters, ...types],
  });
  const { dtype } = body.outputs[0];
  if (dtype !== null && dtype !== "bool") fail("InvalidDType", `its body's condition is ${dtype}, expected bool.`);
  const trips = tripCount(node, body);
  const runs = typeof trips === "number" && trips > 0;
  const fault = runs ? faultOf(body) : undefined;
  if (fault !== undefined) throw fault;
  return body.outputs.slice(1).map((output, i) => {
    if (i >= carried.length) return { type: stackedType(output, trips) };
    if (runs) return { type: output.type };
    return { type: output.type.kind === "optional" ? carried[i] : withoutOptional(carried[i]) };
  });
}
