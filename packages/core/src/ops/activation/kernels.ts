import { type Scalar, type Tensor, tensorOf } from "../../tensor/index.ts";
import type { Kernel, KernelContext, Kernels } from "../definition.ts";
import { maximum, multiply } from "../elementwise/arithmetic.ts";
import { functionFor, realKernel, zipElements } from "../elementwise/map.ts";
import { activationFunctions } from "./functions.ts";
import { slopeDims } from "./index.ts";
import { hardmax, type LineFunction, logCumSumExp, logSoftmax, mapLines, softmax } from "./softmax.kernel.ts";

function alongAxis(apply: LineFunction): Kernel {
  return (node) => [mapLines(node.tensor(0), node.output(0), node.attributes.int("axis"), node.opset, apply)];
}

/** Unlike the other activations, this keeps every bit of a 64-bit integer. */
function relu(node: KernelContext): Tensor[] {
  const x = node.tensor(0);
  return [zipElements(x, tensorOf(x.dtype, [], [0]), node.output(0), functionFor(x, maximum))];
}

function prelu(node: KernelContext): Tensor[] {
  const [x, slope] = [node.tensor(0), node.tensor(1)];
  const times = functionFor(x, multiply);
  const aligned = { ...slope, dims: slopeDims(node, x.dims, slope.dims) };
  return [
    zipElements(x, aligned, node.output(0), (value, factor): Scalar => (value < 0 ? times(value, factor) : value)),
  ];
}

function imageScaler(node: KernelContext): Tensor[] {
  const scale = node.attributes.float("scale");
  const bias = node.attributes.floats("bias", []);
  const offsets = tensorOf("float64", [bias.length || 1, 1, 1], bias);
  return [zipElements(node.tensor(0), offsets, node.output(0), (x: number, offset: number) => scale * x + offset)];
}

function gated(activation: string): Kernel {
  return (node) => {
    const activate = activationFunctions[activation](node.attributes);
    return [zipElements(node.tensor(0), node.tensor(1), node.output(0), (gate, value) => activate(gate) * value)];
  };
}

const simple = realKernel(({ op, attributes }) => activationFunctions[op](attributes));

export const kernels: Kernels = {
  ...Object.fromEntries(Object.keys(activationFunctions).map((op) => [op, simple])),
  GeGLU: gated("Gelu"),
  Hardmax: alongAxis(hardmax),
  ImageScaler: imageScaler,
  LogCumSumExp: alongAxis(logCumSumExp),
  LogSoftmax: alongAxis(logSoftmax),
  PRelu: prelu,
  Relu: relu,
  Softmax: alongAxis(softmax),
  SwiGLU: gated("Swish"),
};
