import { fail } from "../errors/index.ts";
import {
  type Attribute,
  Attributes,
  type FunctionDefinition,
  GraphValue,
  type NodeSpec,
  nodeLabel,
  unknownFact,
} from "../graph/index.ts";
import type { Draft } from "./draft.ts";
import { inlineGraph } from "./transform.ts";

function resolveReferences(attributes: Attributes, call: NodeSpec, definition: FunctionDefinition): Attributes {
  const changes: [string, Attribute | undefined][] = [];
  for (const [name, { type, value }] of attributes) {
    if (type === "reference") changes.push([name, call.attributes?.get(value) ?? definition.attributes.get(value)]);
  }
  return changes.length === 0 ? attributes : attributes.with(changes);
}

/** Adds the body of the function that `call` names to a draft, and gives its outputs. Calls inside it stay calls. */
export function inlineCall(draft: Draft, call: NodeSpec): GraphValue[] {
  const definition = call.definition ?? fail("InvalidGraph", "it calls no function.");
  const { body } = definition;
  if (call.inputs.length > body.inputs.length || call.outputNames.length > body.outputs.length) {
    const expected = `${body.inputs.length} and ${body.outputs.length}`;
    fail(
      "InvalidGraph",
      `it has ${call.inputs.length} inputs and ${call.outputNames.length} outputs, but its function has ${expected}.`,
    );
  }
  const leftOut = new GraphValue("", unknownFact);
  const scoped = (name: string | undefined): string => (name ? `${nodeLabel(call)}/${name}` : "");
  const inputs = body.inputs.map((_, i) => call.inputs[i] ?? leftOut);
  return inlineGraph(draft, body, inputs, (spec) => ({
    ...spec,
    name: scoped(nodeLabel(spec)),
    inputs: spec.inputs.map((input) => (input === leftOut ? undefined : input)),
    outputNames: spec.outputNames.map(scoped),
    attributes: resolveReferences(spec.attributes ?? Attributes.empty, call, definition),
    device: spec.device ?? call.device,
  }));
}
