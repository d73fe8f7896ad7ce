import { fail } from "../../errors/index.ts";
import { type Fact, tensorFact } from "../../graph/index.ts";
import { tensorOf, type Value, withoutOptional } from "../../tensor/index.ts";
import type { KernelContext, RuleContext } from "../definition.ts";

export function optionalRule(node: RuleContext): Fact[] {
  const element = node.inputs[0]?.type ?? node.attributes.required("type", "type");
  return [{ type: { kind: "optional", element: withoutOptional(element) } }];
}

export function optionalHasElementRule(node: RuleContext): Fact[] {
  const kind = node.inputs[0]?.type.kind;
  return [tensorFact("bool", [], kind === "optional" || kind === "unknown" ? undefined : [Number(kind !== undefined)])];
}

export function optionalHasElementKernel({ inputs: [value = null] }: KernelContext): Value[] {
  return [tensorOf("bool", [], [Number(value !== null)])];
}

export function optionalGetElementRule(node: RuleContext): Fact[] {
  const value = node.input(0);
  return [value.type.kind === "optional" ? { type: value.type.element } : value];
}

export function optionalGetElementKernel({ inputs: [value] }: KernelContext): Value[] {
  return [value ?? fail("IndexOutOfRange", "its optional holds no element.")];
}
