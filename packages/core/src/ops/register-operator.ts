import { fail, quote } from "../errors/index.ts";
import { type Attributes, type Fact, qualifiedOp, tensorFact } from "../graph/index.ts";
import { asValues, checkDType, type Dims, type DType, type Tensor, tensorType } from "../tensor/index.ts";
import { copyTensor, toValue } from "../tensor/values/convert.ts";
import { checkDims } from "../tensor/values/dims.ts";
import { describeGiven } from "../tensor/values/given.ts";
import { addOperator, type KernelContext, operatorNamed, type RuleContext } from "./index.ts";

/** What is known of a tensor before a run. */
export interface TensorShape {
  readonly dtype: DType | null;
  readonly dims: Dims | null;
}

export interface OperatorCall<Input> {
  /** An optional input that is left out is `undefined`, whatever the type says. */
  readonly inputs: readonly Input[];
  readonly attributes: Attributes;
  readonly opset: number;
  readonly outputCount: number;
}

/** An operator of the user's own, over tensors. */
export interface CustomOperator {
  readonly name: string;
  /** By default, ai.onnx. */
  readonly domain?: string | undefined;
  /** False when two runs on the same inputs may differ. Such a node is never folded or merged with another. */
  readonly pure?: boolean | undefined;
  /** The shape rule. It must allow for open dims, and may throw for inputs that can never work. */
  infer(call: OperatorCall<TensorShape>): TensorShape | readonly TensorShape[];
  /** Computes the outputs, and leaves the inputs as they are. Narrow floats come as Float32Array. */
  kernel(call: OperatorCall<Tensor>): Tensor | readonly Tensor[];
}

function oneForEachOutput<Item>(given: Item | readonly Item[], count: number, source: string): readonly Item[] {
  const items: readonly Item[] = Array.isArray(given) ? given : [given as Item];
  if (given instanceof Promise) fail("FailedToConfigureOperator", `its ${source} must not be async.`);
  if (items.length >= count && items.every((item) => typeof item === "object" && item !== null)) return items;
  const came = Array.isArray(given) ? `[${items.map(describeGiven).join(", ")}]` : describeGiven(given);
  return fail(
    "FailedToConfigureOperator",
    `its ${source} gave ${came}, expected an object for each of its ${count} outputs.`,
  );
}

function inferShapes(operator: CustomOperator, call: OperatorCall<TensorShape>): TensorShape[] {
  return oneForEachOutput(operator.infer(call), call.outputCount, "shape rule").map(
    ({ dtype = null, dims = null }, i) => {
      const owner = `output ${i} of its shape rule`;
      return {
        dtype: dtype === null ? null : checkDType(dtype, owner),
        dims: dims === null ? null : checkDims(dims, owner),
      };
    },
  );
}

function callOf<Input>({ inputs, attributes, opset, outputCount }: RuleContext | KernelContext): OperatorCall<Input> {
  return { inputs: inputs as readonly Input[], attributes, opset, outputCount };
}

/** Holds the kernel to its own shape rule, which the rest of the graph was compiled for. */
function runChecked(operator: CustomOperator, node: KernelContext): Tensor[] {
  const shapes = inferShapes(operator, callOf(node));
  const outputs = oneForEachOutput(operator.kernel(callOf(node)), node.outputCount, "kernel");
  return outputs.slice(0, node.outputCount).map((output, i) => {
    const checked = toValue(output, tensorType(shapes[i].dtype, shapes[i].dims), `output ${i} of its kernel`);
    // A kernel may well reuse one array for every call.
    return asValues(copyTensor(checked as Tensor));
  });
}

/** Adds an operator to inference, constant folding and `reference`, in place of any earlier one of the user's by that name. */
export function registerOperator(operator: CustomOperator): void {
  const name: unknown = operator?.name;
  if (typeof name !== "string" || name === "")
    fail("StdError", `An operator's name must be a string that is not empty, but is ${describeGiven(name)}.`);
  const { domain: givenDomain = "", pure = true } = operator;
  if (typeof givenDomain !== "string")
    fail("StdError", `The domain of the operator ${quote(name)} is ${describeGiven(givenDomain)}, expected a string.`);
  const domain = givenDomain === "ai.onnx" ? "" : givenDomain;
  const label = `The operator ${quote(qualifiedOp({ op: name, domain }))}`;
  for (const method of ["infer", "kernel"] as const) {
    if (typeof operator[method] !== "function")
      fail("StdError", `${label} has ${describeGiven(operator[method])} as ${quote(method)}, expected a function.`);
  }
  if (operatorNamed({ op: name, domain })?.family !== undefined) {
    fail("SameNamedVariableAlreadyExist", `${label} is built in, and cannot be replaced. Use a domain of your own.`);
  }
  addOperator({
    name,
    domain,
    versions: [1],
    signatures: [],
    rule: (node): Fact[] => inferShapes(operator, callOf(node)).map(({ dtype, dims }) => tensorFact(dtype, dims)),
    kernel: (node) => runChecked(operator, node),
    propagatesConstants: false,
    isRandom: !pure,
  });
}
