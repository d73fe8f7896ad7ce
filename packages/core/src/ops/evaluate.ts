import { checkLimit, fail, type Limits } from "../errors/index.ts";
import { constantFact, describeNode, type Fact, type Graph, GraphValue, type NodeSpec } from "../graph/index.ts";
import {
  Constant,
  type Dim,
  type DType,
  elementCount,
  formatType,
  isFixed,
  isNarrowFloat,
  isTensor,
  roundToNarrowFloat,
  type Tensor,
  unknownType,
  type Value,
  zeros,
} from "../tensor/index.ts";
import { checkInputs, nodeError } from "./check-node.ts";
import type { AnyKernel, BodyCalls, KernelContext, Outputs } from "./definition.ts";
import { BaseContext, InferenceContext } from "./rule-context.ts";
import { checkTensorSize, listNumbers, workingBytes } from "./sizes.ts";
import { operatorOf, signatureAt } from "./table.ts";
import { isHalfFloat } from "./unrounded.ts";

export interface Evaluation {
  readonly limits: Limits;
  /** Runs a subgraph in the caller's scope. Without it, nodes that have one cannot be evaluated. */
  readonly runBody?: (body: Graph, inputs: readonly Value[]) => Value[];
  /** The size that each name in the graph's dims has in this run. */
  readonly namedSizes?: ReadonlyMap<string, number>;
  /** Hears of the bytes that a node is about to allocate, and may throw to prevent it. */
  readonly reserve?: (bytes: number) => void;
  /** Leaves the rounding of 16-bit floats to `foldedConstant`. */
  readonly isFolding?: boolean;
}

class RunContext extends BaseContext implements KernelContext {
  readonly inputs: readonly (Value | undefined)[];
  readonly #facts: readonly Fact[];
  readonly #evaluation: Evaluation;
  #allocated = 0;

  constructor(node: NodeSpec, inputs: readonly (Value | undefined)[], facts: readonly Fact[], evaluation: Evaluation) {
    super(node, evaluation.limits);
    this.inputs = inputs;
    this.#facts = facts;
    this.#evaluation = evaluation;
  }

  tensor(index: number): Tensor {
    const value = this.inputs[index];
    return isTensor(value) ? value : fail("InvalidDType", `its input ${index} is not a tensor.`);
  }

  optionalTensor(index: number): Tensor | undefined {
    return this.inputs[index] === undefined ? undefined : this.tensor(index);
  }

  numbers(index: number): number[] | undefined {
    return this.inputs[index] === undefined ? undefined : listNumbers(this.tensor(index));
  }

  sizeOf(dim: Dim): number | undefined {
    return typeof dim === "string" ? this.#evaluation.namedSizes?.get(dim) : (dim ?? undefined);
  }

  outputDims(index: number): readonly number[] {
    const type = this.#facts[index]?.type ?? unknownType;
    if (type.kind === "tensor" && isFixed(type.dims)) return type.dims;
    return fail("FailedToConfigureOperator", `its shape rule leaves output ${index} open, as ${formatType(type)}.`);
  }

  output(index: number, dims: readonly number[] = this.outputDims(index)): Tensor {
    const type = this.#facts[index]?.type;
    const dtype = type?.kind === "tensor" ? type.dtype : null;
    if (dtype === null) return fail("FailedToConfigureOperator", `its shape rule gives output ${index} no dtype.`);
    return this.allocate(dtype, dims);
  }

  allocate(dtype: DType, dims: readonly number[]): Tensor {
    const bytes = workingBytes(dtype, elementCount(dims));
    checkLimit(this.limits, "tensorBytes", bytes, "the size in bytes of a tensor that it makes");
    this.#allocated += bytes;
    this.#evaluation.reserve?.(this.#allocated);
    return zeros(dtype, dims);
  }

  runBody(attribute: string, inputs: readonly Value[]): Value[] {
    const { runBody } = this.#evaluation;
    return (
      runBody?.(this.attributes.graph(attribute), inputs) ??
      fail("UnsupportedOperator", "its subgraph cannot run here.")
    );
  }
}

/** Runs a kernel whose shape rule has already given `facts` for these very inputs. */
export function runKernel(
  kernel: AnyKernel,
  node: NodeSpec,
  inputs: readonly (Value | undefined)[],
  facts: readonly Fact[],
  evaluation: Evaluation,
): Outputs | BodyCalls {
  const outputs = kernel(new RunContext(node, inputs, facts, evaluation));
  if ("next" in outputs) return outputs;
  for (const output of outputs) {
    if (!isTensor(output) || !isNarrowFloat(output.dtype) || (evaluation.isFolding && isHalfFloat(output.dtype)))
      continue;
    const isRounded = inputs.some((input) => isTensor(input) && input.data === output.data);
    if (!isRounded) roundToNarrowFloat(output.dtype, output.data as Float32Array);
  }
  return outputs;
}

/** Refuses sizes that no tensor can have, and those past the limits, before anything of that size is made. */
export function checkOutputSizes(facts: readonly Fact[], limits: Limits): void {
  facts.forEach(({ type }, i) => {
    if (type.kind !== "tensor" || type.dims === null) return;
    if (type.dims.some((dim) => typeof dim === "number" && !(Number.isInteger(dim) && dim >= 0))) {
      fail("DimensionMismatch", `its output ${i} would be ${formatType(type)}, which no tensor can be.`);
    }
    checkTensorSize(limits, type.dtype, type.dims, `its output ${i}`);
  });
}

/**
 * Runs one node on values in hand: its shape rule, which checks them, then its kernel, which must be loaded. A branch or
 * a loop is only begun.
 */
export function startNode(
  node: NodeSpec,
  inputs: readonly (Value | undefined)[],
  evaluation: Evaluation,
): Outputs | BodyCalls {
  const known = node.inputs.map((input, i) => {
    const value = inputs[i];
    return input !== undefined && isTensor(value)
      ? new GraphValue(input.name, constantFact(Constant.fromTensor(value)))
      : input;
  });
  const operator = operatorOf(node);
  const hasBodies = (node.attributes?.subgraphs().length ?? 0) > 0;
  try {
    if (operator?.kernel === undefined)
      return fail("UnsupportedOperator", `there is no kernel for it in opset ${node.opset}.`);
    const signature = signatureAt(operator, node.opset);
    if (signature !== undefined) checkInputs(known, signature);
    // The nodes of a subgraph check themselves as they run.
    const facts = hasBodies ? [] : operator.rule(new InferenceContext(node, known, evaluation.limits, (body) => body));
    checkOutputSizes(facts, evaluation.limits);
    return runKernel(operator.kernel, node, inputs, facts, evaluation);
  } catch (error) {
    throw nodeError(error, node, known);
  }
}

/** Like `startNode`, for a caller that runs no branches or loops. */
export function evaluateNode(node: NodeSpec, inputs: readonly (Value | undefined)[], evaluation: Evaluation): Outputs {
  const outputs = startNode(node, inputs, evaluation);
  return "next" in outputs
    ? fail("UnsupportedOperator", `${describeNode(node)}: its subgraph cannot run here.`)
    : outputs;
}
