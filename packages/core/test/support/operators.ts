import { defaultLimits, SardonyxError } from "../../src/errors/index.ts";
import { inputValue } from "../../src/graph/index.ts";
import { Draft, evaluateNode, latestOpsets, loadKernels } from "../../src/ops/index.ts";
import { tensorOf, tensorType, typeOfValue } from "../../src/tensor/index.ts";

export const floats = (dims, values) => tensorOf("float32", dims, values);
export const int64s = (values, dims = [values.length]) => tensorOf("int64", dims, values);

/** A graph input, for trying shape rules on what is only partly known. */
export const open = (dtype, dims, name = "x") => inputValue(name, tensorType(dtype, dims));

/** The node that inference makes. An input is `open(...)`, or a tensor, which stands as a constant. */
export function inferOp(op, inputs, attributes = {}, { opset = latestOpsets.get(""), outputs = 1 } = {}) {
  const draft = new Draft({ opset });
  const values = inputs.map((input) => (input && "data" in input ? draft.constant(input) : input));
  return draft.node(op, values, attributes, outputs);
}

/** Runs one operator's kernel on values that arrive at run time. */
export async function runOp(op, inputs, attributes = {}, options = {}) {
  const declared = inputs.map((value, i) => (value === undefined ? value : inputValue(`x${i}`, typeOfValue(value))));
  const node = inferOp(op, declared, attributes, options);
  await loadKernels([node]);
  return evaluateNode(node, inputs, { limits: defaultLimits });
}

/** The SardonyxError that `action` throws or rejects with. */
export async function errorOf(action) {
  try {
    await action();
  } catch (error) {
    if (error instanceof SardonyxError) return error;
    throw error;
  }
  throw new Error("Expected a SardonyxError, but nothing was thrown.");
}
