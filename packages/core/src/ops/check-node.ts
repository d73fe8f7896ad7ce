import { fail, inContext, quote, type SardonyxError } from "../errors/index.ts";
import { type Attributes, describeNode, describeValue, type GraphValue, type NodeSpec } from "../graph/index.ts";
import { onnxTypeName } from "../tensor/index.ts";
import { type Parameter, parameterAt, type Signature } from "./signature.ts";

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
  // Backends would not agree on whether such an attribute counts.
  const moved = signature.inputs.find(({ name }) => attributes.has(name) && !signature.attributes.has(name));
  if (moved !== undefined)
    fail("InvalidGraph", `${quote(moved.name)} is an attribute, but in this opset it is an input.`);
}

export function checkOutputCount(count: number, { outputs }: Signature): void {
  const most = outputs.at(-1)?.variadic ? Number.POSITIVE_INFINITY : outputs.length;
  const least = outputs.filter(({ optional }) => !optional).length;
  if (count > most) fail("InvalidGraph", `it has ${count} outputs, expected at most ${most}.`);
  if (count < least) fail("InvalidGraph", `it has ${count} outputs, expected at least ${least}.`);
}
