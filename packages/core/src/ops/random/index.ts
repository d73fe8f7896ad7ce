import { fail } from "../../errors/index.ts";
import { type Fact, tensorFact } from "../../graph/index.ts";
import { type DType, dtypeFromCode, isFloat } from "../../tensor/index.ts";
import type { OperatorFamily, RuleContext } from "../definition.ts";
import { dimsOfRank } from "../dims.ts";
import { positiveInt } from "../operand-checks.ts";

/** The dtype that the node states, else its input's. */
function outputDType(node: RuleContext, fits: (dtype: DType) => boolean, expected: string): DType | null {
  const code = node.attributes.optional("dtype", "int");
  const dtype = code === undefined ? node.input(0).dtype : dtypeFromCode(Number(code));
  return dtype === null || fits(dtype)
    ? dtype
    : fail("InvalidDType", `its output would be ${dtype}, expected ${expected}.`);
}

function realRule(node: RuleContext): Fact[] {
  const dims = node.inputs.length === 0 ? node.attributes.ints("shape") : node.input(0).dims;
  return [tensorFact(outputDType(node, isFloat, "a float"), dims)];
}

function bernoulliRule(node: RuleContext): Fact[] {
  return [
    tensorFact(
      outputDType(node, (dtype) => dtype !== "string", "a number or bool"),
      node.input(0).dims,
    ),
  ];
}

function multinomialRule(node: RuleContext): Fact[] {
  const dtype = outputDType(node, (stated) => stated === "int32" || stated === "int64", "int32 or int64");
  return [tensorFact(dtype, [dimsOfRank(node.input(0), 2)[0], positiveInt(node.attributes, "sample_size")])];
}

export const random: OperatorFamily = {
  domain: "",
  traits: { isRandom: true },
  operators: {
    Bernoulli: bernoulliRule,
    Multinomial: multinomialRule,
    RandomNormal: realRule,
    RandomNormalLike: realRule,
    RandomUniform: realRule,
    RandomUniformLike: realRule,
  },
  kernels: () => import("./kernels.ts"),
};
