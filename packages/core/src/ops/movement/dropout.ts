import { fail } from "../../errors/index.ts";
import { type Fact, tensorFact } from "../../graph/index.ts";
import type { Tensor } from "../../tensor/index.ts";
import type { KernelContext, RuleContext } from "../definition.ts";
import { randomSource } from "../random/source.ts";
import { fillWith, numberData } from "../strided.ts";

export function dropoutRule(node: RuleContext): Fact[] {
  const { dtype, dims } = node.input(0);
  return [tensorFact(dtype, dims), tensorFact(node.opset < 10 ? dtype : "bool", dims)];
}

/** Only the input `training_mode` drops anything: as in onnxruntime, older opsets always infer. */
export function dropoutKernel(node: KernelContext): (Tensor | undefined)[] {
  const data = node.tensor(0);
  const ratio = node.numbers(2)?.[0] ? (node.numbers(1)?.[0] ?? 0.5) : 0;
  if (!(ratio >= 0 && ratio < 1)) fail("FailedToConfigureOperator", `its ratio is ${ratio}, expected 0 up to 1.`);
  if (ratio === 0) return [data, node.wants(1) ? fillWith(node.output(1), 1) : undefined];
  const outputs = [node.output(0), node.output(1)];
  const [source, scaled, mask] = [data, ...outputs].map(numberData);
  const random = randomSource(node.attributes.has("seed") ? node.attributes.int("seed") : undefined);
  for (let i = 0; i < source.length; i++) {
    mask[i] = Number(random() >= ratio);
    scaled[i] = (source[i] * mask[i]) / (1 - ratio);
  }
  return outputs;
}
