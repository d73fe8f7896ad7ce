import { Attributes } from "../../graph/index.ts";
import type { Tensor } from "../../tensor/index.ts";
import { activationFunctions, gelu, type RealFunction } from "../activation/functions.ts";
import { conv } from "../convolution/conv.kernel.ts";
import type { Kernel, KernelContext } from "../definition.ts";
import { badAttribute } from "../dims.ts";
import { mapElements, zipElements } from "../elementwise/map.ts";
import { gemm } from "../linear/kernels.ts";
import { matMul } from "../linear/matmul.kernel.ts";
import { numberData } from "../strided.ts";
import { operatorNamed } from "../table.ts";
import { permuted } from "./delegate.kernel.ts";
import { operandAxes } from "./fused.ts";

/** The sum, into `target`, of a tensor and whichever of the addends are present. They broadcast to it. */
export function plus(x: Tensor, addends: readonly (Tensor | undefined)[], target: Tensor): Tensor {
  mapElements(x, target, Number);
  for (const addend of addends)
    if (addend !== undefined) zipElements(target, addend, target, (a: number, b: number) => a + b);
  return target;
}

/** The function that the attribute `activation` names. A parameter that is left out takes that operator's default. */
function fusedActivation({ attributes }: KernelContext, parameters: readonly (number | undefined)[]): RealFunction {
  if (attributes.string("activation", "") === "") return Number;
  const op = attributes.choice("activation", ["Clip", "Tanh", ...Object.keys(activationFunctions)]);
  if (op === "Tanh") return Math.tanh;
  if (op === "Clip") {
    const [low, high] = parameters;
    if (low === undefined || high === undefined) return badAttribute("the activation Clip needs two parameters.");
    return (x) => Math.min(Math.max(x, low), high);
  }
  const stated = ["alpha", "beta", "gamma"].flatMap((name, i) => {
    const value = parameters[i];
    return value === undefined ? [] : [[name, { type: "float", value }] as const];
  });
  return activationFunctions[op](new Attributes(new Map(stated), operatorNamed({ op })?.signatures.at(-1)?.defaults));
}

export function fusedConv(node: KernelContext): Tensor[] {
  const activate = fusedActivation(node, node.attributes.floats("activation_params", []));
  const [y] = conv(node);
  return [mapElements(plus(y, [node.optionalTensor(3)], y), y, activate)];
}

export function fusedGemm(node: KernelContext): Tensor[] {
  const parameters = ["alpha", "beta", "gamma"].map((name) => node.attributes.optional(`activation_${name}`, "float"));
  const [y] = gemm(node);
  return [mapElements(y, y, fusedActivation(node, parameters))];
}

export function fusedMatMul(node: KernelContext): Tensor[] {
  const [a, b] = [0, 1].map((i) => permuted(node, node.tensor(i), operandAxes(node, i, node.tensor(i).dims.length)));
  const y = matMul(a, b, node.output(0));
  const alpha = node.attributes.float("alpha");
  return [mapElements(y, y, (sum: number) => alpha * sum)];
}

/** Adds the other inputs to the first, and applies a function. */
export function biased(activate: RealFunction): Kernel {
  return (node) => {
    const y = plus(node.tensor(0), [node.optionalTensor(1), node.optionalTensor(2)], node.output(0));
    return [mapElements(y, y, activate)];
  };
}

export function biasSplitGelu(node: KernelContext): Tensor[] {
  const [x, y] = [node.tensor(0), node.output(0)];
  const [sums, target] = [plus(x, [node.tensor(1)], node.allocate("float32", x.dims)), y].map(numberData);
  const half = y.dims[y.dims.length - 1];
  for (let i = 0; i < target.length; i++) {
    const at = 2 * i - (i % half);
    target[i] = sums[at] * gelu(sums[at + half]);
  }
  return [y];
}
