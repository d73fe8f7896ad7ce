import { fail, inContext, quote, SardonyxError, suggestNames } from "../errors/index.ts";
import {
  type Attributes,
  describeNode,
  describeValue,
  type GraphValue,
  type Node,
  type NodeSpec,
} from "../graph/index.ts";
import { onnxTypeName } from "../tensor/index.ts";
import { type Parameter, parameterAt, type Signature } from "./signature.ts";
import { traitsOf } from "./table.ts";

/** Puts the node and its inputs around an error from its shape rule or kernel. */
export function nodeError(error: unknown, node: NodeSpec, inputs: NodeSpec["inputs"] = node.inputs): SardonyxError {
  const wrapped = inContext(error, describeNode(node), "FailedToConfigureOperator");
  const listed = inputs.filter((input) => input !== undefined).slice(0, 12);
  if (listed.length > 0) wrapped.message += `\n  inputs: ${listed.map(describeValue).join(", ")}`;
  return wrapped;
}

function checkInputType(input: GraphValue, { name, dtypes, allowsNonTensors }: Parameter): void {
  const { type, dtype } = input;
  const fits =
    type.kind === "tensor"
      ? dtype === null || (dtypes?.includes(dtype) ?? true)
      : type.kind === "unknown" || allowsNonTensors;
  if (fits) return;
  const expected = dtypes?.length ? `a tensor of ${dtypes.join(", ")}` : "a sequence, a map or an optional";
  fail(
    "InvalidDType",
    `${quote(input.name)} is ${dtype ?? onnxTypeName(type)}, but the input ${name} takes ${expected}.`,
  );
}

/** Checks the number and dtypes of a node's inputs against its operator's signature. */
export function checkInputs(inputs: NodeSpec["inputs"], signature: Signature): void {
  signature.inputs.forEach(({ name, optional }, i) => {
    if (!optional && inputs[i] === undefined) fail("InvalidGraph", `its input ${i}, ${name}, is missing.`);
  });
  const firstByTypeParameter = new Map<string, GraphValue>();
  inputs.forEach((input, i) => {
    if (input === undefined) return;
    const parameter = parameterAt(signature.inputs, i);
    if (parameter === undefined)
      fail("InvalidGraph", `it has ${inputs.length} inputs, expected at most ${signature.inputs.length}.`);
    checkInputType(input, parameter);
    if (input.dtype === null || parameter.typeParameter === "") return;
    const first = firstByTypeParameter.get(parameter.typeParameter) ?? input;
    firstByTypeParameter.set(parameter.typeParameter, first);
    if (first.dtype !== input.dtype) {
      fail(
        "InvalidDType",
        `${quote(input.name)} is ${input.dtype}, expected ${first.dtype} like ${quote(first.name)}.`,
      );
    }
  });
}

export function checkAttributes(attributes: Attributes, signature: Signature): void {
  for (const [name, { type, required }] of signature.attributes) {
    if (required) attributes.required(name, type);
    else attributes.optional(name, type);
  }
}

/** Unlike a mistake of shape, this one counts even in a branch that never runs. */
class StrayAttribute extends SardonyxError {}

/** Tools' private notes, and a hint on memory that the first opsets had. */
const IDLE_ATTRIBUTES = /^__|^consumed_inputs$/;

/** Refuses an attribute that the operator lacks in the node's opset, since to ignore it could give a wrong answer. */
export function checkAttributeNames({ op, domain, opset, attributes }: NodeSpec, signature: Signature): void {
  for (const [name] of attributes ?? []) {
    if (signature.attributes.has(name) || IDLE_ATTRIBUTES.test(name)) continue;
    if (signature.inputs.some((input) => input.name === name))
      throw new StrayAttribute("InvalidGraph", `${quote(name)} is an attribute, but in this opset it is an input.`);
    if (traitsOf({ op, domain }).takesAnyAttribute) continue;
    const nearest = suggestNames(name, signature.attributes.keys());
    throw new StrayAttribute(
      "UnsupportedOperatorAttribute",
      `the operator has no attribute ${quote(name)} in opset ${opset}. ${nearest}`,
    );
  }
}

function isStrayAttribute(error: unknown): boolean {
  return error instanceof StrayAttribute || (error instanceof SardonyxError && isStrayAttribute(error.cause));
}

/** Passes on to a subgraph's owner a stray attribute among its nodes. */
export function checkInnerNodes(nodes: readonly Node[]): void {
  for (const { fault } of nodes) if (isStrayAttribute(fault)) throw fault;
}

export function checkOutputCount(count: number, { outputs }: Signature): void {
  const most = outputs.at(-1)?.variadic ? Number.POSITIVE_INFINITY : outputs.length;
  const least = outputs.filter(({ optional }) => !optional).length;
  if (count > most) fail("InvalidGraph", `it has ${count} outputs, expected at most ${most}.`);
  if (count < least) fail("InvalidGraph", `it has ${count} outputs, expected at least ${least}.`);
}
