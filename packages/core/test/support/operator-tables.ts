import { expect, it } from "vitest";
import { elementCount, toNumbers } from "../../src/tensor/index.ts";
import { errorOf, floats, inferOp, runOp } from "./operators.ts";

/** A float32 tensor that counts up from 1. */
export const counting = (...dims) =>
  floats(
    dims,
    Array.from({ length: elementCount(dims) }, (_, i) => i + 1),
  );
export const full = (dims, value) => floats(dims, new Array(elementCount(dims)).fill(value));
export const vector = (...values) => floats([values.length], values);

/** Rows of `[title, op, inputs, attributes, expected tensor or tensors, opset?]`. */
export function itComputes(rows) {
  it.each(rows)("%s", async (...[, op, inputs, attributes, expected, opset]) => {
    const tensors = [expected].flat();
    const outputs = await runOp(op, inputs, attributes, { opset, outputs: tensors.length });
    const near = (value) => (Number.isFinite(value) ? expect.closeTo(value, 5) : value);
    expect(outputs.map((output) => [output.dtype, output.dims, toNumbers(output)])).toEqual(
      tensors.map((tensor) => [tensor.dtype, tensor.dims, toNumbers(tensor).map(near)]),
    );
  });
}

/** Rows of `[title, op, inputs, attributes, the dims of each output, opset?]`. */
export function itInfers(rows) {
  it.each(rows)("infers %s", (...[, op, inputs, attributes, expected, opset]) => {
    const { outputs } = inferOp(op, inputs, attributes, { opset, outputs: expected.length });
    expect(outputs.map(({ dims }) => dims)).toEqual(expected);
  });
}

/** Rows of `[title, op, inputs, attributes, error code, part of the message]`. */
export function itRefuses(rows) {
  it.each(rows)("refuses %s", async (_, op, inputs, attributes, code, text) => {
    const error = await errorOf(() => runOp(op, inputs, attributes));
    expect(error.code).toBe(code);
    expect(error.message).toContain(text);
  });
}
