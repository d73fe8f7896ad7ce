import { defaultLimits, fail, type Limits } from "../errors/index.ts";
import { Attributes, constantFact, type Fact, type Graph, GraphValue, Node, type NodeSpec } from "../graph/index.ts";
import { Constant, elementCount, isFixed, isInteger, isTensor, sameDims, sameType, tensorOf } from "../tensor/index.ts";
import {
  checkAttributeNames,
  checkAttributes,
  checkInnerNodes,
  checkInputs,
  checkOutputCount,
  nodeError,
} from "./check-node.ts";
import { Draft } from "./draft.ts";
import { checkOutputSizes, runKernel } from "./evaluate.ts";
import { inlineCall } from "./functions.ts";
import { InferenceContext } from "./rule-context.ts";
import { isPure, type Operator, operatorOf, signatureAt } from "./table.ts";
import { transformGraph } from "./transform.ts";
import { foldedConstant, unroundedOf } from "./unrounded.ts";

export interface InferenceOptions {
  readonly limits?: Limits | undefined;
  /** Keeps an error as the node's `fault` instead of throwing it, as suits a branch that may never run. */
  readonly lenient?: boolean | undefined;
}

/** Inference computes constants up to this many elements. Larger ones are left to constant folding. */
const MOST_PROPAGATED_ELEMENTS = 1024;

/** Makes a node, and works out what can be known of its outputs. An operator that the table lacks gives unknown ones. */
export function createNode(spec: NodeSpec, { limits = defaultLimits, lenient }: InferenceOptions = {}): Node {
  try {
    if (spec.definition !== undefined) {
      const outputs = inlineCall(new Draft({ opset: spec.opset, limits }), spec);
      return new Node(spec, { outputs, inferred: true });
    }
    const operator = operatorOf(spec);
    return operator === undefined ? new Node(spec, { outputs: [], inferred: true }) : inferNode(spec, operator, limits);
  } catch (error) {
    const fault = nodeError(error, spec);
    if (!lenient) throw fault;
    return new Node(withDefaults(spec), { outputs: [], inferred: true, fault });
  }
}

/** The spec with its operator's defaults behind its attributes. */
export function withDefaults(spec: NodeSpec): NodeSpec & { readonly attributes: Attributes } {
  const operator = operatorOf(spec);
  const defaults = operator && signatureAt(operator, spec.opset)?.defaults;
  const attributes = spec.attributes ?? Attributes.empty;
  return { ...spec, attributes: defaults === undefined ? attributes : attributes.withDefaults(defaults) };
}

function inferNode(given: NodeSpec, operator: Operator, limits: Limits): Node {
  const spec = withDefaults(given);
  const signature = signatureAt(operator, spec.opset);
  if (signature !== undefined) {
    checkAttributeNames(spec, signature);
    checkInputs(spec.inputs, signature);
    checkAttributes(spec.attributes, signature);
    checkOutputCount(spec.outputNames.length, signature);
  }
  const context = new InferenceContext(spec, spec.inputs, limits, (body, inputs) => {
    const inferred = inferBody(body, inputs, limits);
    checkInnerNodes(inferred.nodes);
    return inferred;
  });
  const facts = operator.rule(context);
  checkOutputSizes(facts, limits);
  const outputs = propagateConstants(spec, operator, facts, limits) ?? facts.map(settleElements);
  return new Node(context.attributes === spec.attributes ? spec : { ...spec, attributes: context.attributes }, {
    outputs,
    inferred: true,
  });
}

function inferBody(body: Graph, facts: readonly Fact[], limits: Limits): Graph {
  if (body.inputs.length !== facts.length) {
    fail("InvalidGraph", `its subgraph has ${body.inputs.length} inputs, expected ${facts.length}.`);
  }
  const isCurrent = (input: GraphValue, i: number): boolean =>
    sameType(input.type, facts[i].type) && sameDims(input.elements ?? null, facts[i].elements ?? null);
  if (body.inputs.every(isCurrent) && body.nodes.every((node) => node.inferred)) return body;
  // An input that carried a constant would pass for a weight.
  const inputs = body.inputs.map(
    ({ name }, i) => new GraphValue(name, { type: facts[i].type, elements: facts[i].elements }),
  );
  const bindings = new Map(body.inputs.map((input, i) => [input, inputs[i]]));
  return transformGraph(body, { inputs, bindings, limits, lenient: true });
}

function isSmall({ type }: Fact): boolean {
  return type.kind === "tensor" && isFixed(type.dims) && elementCount(type.dims) <= MOST_PROPAGATED_ELEMENTS;
}

function propagateConstants(
  spec: NodeSpec,
  operator: Operator,
  facts: readonly Fact[],
  limits: Limits,
): Fact[] | undefined {
  if (!operator.propagatesConstants || operator.kernel === undefined) return undefined;
  if (
    !spec.inputs.every(
      (input) => input === undefined || (input.constant !== undefined && isSmall(input) && input.constant.isReadable),
    )
  )
    return undefined;
  if (!facts.every(isSmall) || facts.every(({ constant }) => constant !== undefined) || !isPure(spec)) return undefined;
  try {
    const inputs = spec.inputs.map(
      (input) => input?.constant && (unroundedOf(input.constant) ?? input.constant.tensor),
    );
    const outputs = runKernel(operator.kernel, spec, inputs, facts, { limits, isFolding: true });
    if ("next" in outputs) return undefined;
    return facts.map((fact, i) => {
      const output = outputs[i];
      return isTensor(output) ? constantFact(foldedConstant(spec, output)) : fact;
    });
  } catch {
    // A bad value, such as an index out of range, is for the run to report, and only if this node runs.
    return undefined;
  }
}

/** Elements that are all known make a constant. */
function settleElements(fact: Fact): Fact {
  const { type, elements } = fact;
  if (fact.constant !== undefined || type.kind !== "tensor" || !isFixed(elements) || !isFixed(type.dims)) return fact;
  const exact = type.dtype === "bool" || (isInteger(type.dtype) && elements.every(Number.isSafeInteger));
  return exact && type.dtype !== null
    ? constantFact(Constant.fromTensor(tensorOf(type.dtype, type.dims, elements)))
    : fact;
}
