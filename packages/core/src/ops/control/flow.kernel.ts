import { checkLimit, fail } from "../../errors/index.ts";
import { formatDims, isTensor, tensorOf, type Value } from "../../tensor/index.ts";
import type { BodyCalls, KernelContext } from "../definition.ts";
import { mismatch } from "../dims.ts";
import { sequenceInput } from "../sequence/sequence.kernel.ts";
import { branchFor } from "./if.ts";
import { counterDims, neverBreaks } from "./loop.ts";
import { Stack } from "./stack.ts";

function onlyElement(value: Value | undefined, role: string): number {
  if (!isTensor(value)) return fail("InvalidDType", `its ${role} is not a tensor.`);
  if (value.data.length !== 1) mismatch(`its ${role} is ${formatDims(value.dims)}, expected a scalar.`);
  return Number(value.data[0]);
}

function valuesFrom(node: KernelContext, first: number): Value[] {
  return node.inputs.slice(first).map((value) => value ?? null);
}

export function* ifKernel(node: KernelContext): BodyCalls {
  return yield { body: node.attributes.graph(branchFor(onlyElement(node.inputs[0], "condition"))), inputs: [] };
}

/** As in onnxruntime, the body's condition ends the loop even when the node has no condition of its own. */
export function* loopKernel(node: KernelContext): BodyCalls {
  const body = node.attributes.graph("body");
  const [limit, condition] = node.inputs;
  const most = limit === undefined ? Number.POSITIVE_INFINITY : onlyElement(limit, "trip count");
  let continues = condition === undefined || onlyElement(condition, "condition") !== 0;
  if (continues && neverBreaks(body)) checkLimit(node.limits, "loopTrips", most, "the number of its trips");
  let carried = valuesFrom(node, 2);
  const firstStacked = 1 + carried.length;
  const stacks = body.outputs.slice(firstStacked).map((output) => new Stack(node, output));
  const goingOn = tensorOf("bool", counterDims(body, 1), [1]);
  for (let trip = 0; continues && trip < most; trip++) {
    const outputs = yield { body, inputs: [tensorOf("int64", counterDims(body, 0), [trip]), goingOn, ...carried] };
    continues = onlyElement(outputs[0], "body's condition") !== 0;
    carried = outputs.slice(1, firstStacked);
    for (const [i, stack] of stacks.entries()) stack.push(outputs[firstStacked + i]);
  }
  return [...carried, ...stacks.map((stack) => stack.finish())];
}

export function* sequenceMapKernel(node: KernelContext): BodyCalls {
  const body = node.attributes.graph("body");
  const { length } = sequenceInput(node);
  const inputs = valuesFrom(node, 0);
  for (const [i, input] of inputs.entries()) {
    if (Array.isArray(input) && input.length !== length) {
      mismatch(`its input ${i} holds ${input.length} tensors, expected ${length} like the first.`);
    }
  }
  const sequences = Array.from({ length: node.outputCount }, (): Value[] => []);
  for (let position = 0; position < length; position++) {
    const items = inputs.map((input) => (Array.isArray(input) ? input[position] : input));
    const outputs = yield { body, inputs: items };
    for (const [i, output] of outputs.entries()) sequences[i].push(output);
  }
  return sequences;
}
