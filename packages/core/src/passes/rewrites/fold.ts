import { fail, type Limits } from "../../errors/index.ts";
import { type Graph, type GraphValue, type Node, qualifiedOp } from "../../graph/index.ts";
import {
  type Draft,
  evaluateNode,
  foldedConstant,
  isOutOfRange,
  isPure,
  operatorOf,
  type Site,
  traitsOf,
  unroundedOf,
} from "../../ops/index.ts";
import { type Constant, elementCount, isFixed, isTensor, packedByteLength } from "../../tensor/index.ts";
import { derived } from "../derived.ts";
import { isCheapToRead } from "../match.ts";
import type { Replacement, Rewrite } from "../rewrite.ts";

export interface FoldPolicy {
  /** The bytes by which folding one node may grow the weights. */
  readonly nodeGrowth: number;
  /** The bytes by which all folding may grow them. */
  readonly totalGrowth: number;
  /** Whether large weights in external files may be read. */
  readonly readsExternal: boolean;
  /** Whether DequantizeLinear is folded. Engines need it in place to find their integer kernels. */
  readonly dequantizes: boolean;
}

/** For a graph that may be saved or handed to an engine. */
export const modestFolding: FoldPolicy = {
  nodeGrowth: 2 ** 20,
  totalGrowth: 2 ** 26,
  readsExternal: false,
  dequantizes: false,
};

/** For a graph that is about to be compiled, where anything left would be computed again in each run. */
export const thoroughFolding: FoldPolicy = {
  nodeGrowth: 2 ** 29,
  totalGrowth: 2 ** 30,
  readsExternal: true,
  dequantizes: false,
};

// Work is counted in elements or multiply-adds, of which the plain kernels do some ten million in a second.
/** What any model may spend. */
const FREE_WORK = 2 ** 25;
/** What each element of a model's own weights adds, so that a small file cannot make a build long. */
const WORK_PER_ELEMENT = 32;
const MOST_SUPERLINEAR_WORK = 2 ** 26;

/** Exact for a matrix product and close for a convolution: the root of the product of the three sizes. */
function estimateWork(node: Node, inputs: readonly Constant[], outputElements: number): number {
  // Models that ship without weights make all of them this way.
  if (node.op === "ConstantOfShape") return outputElements / 64;
  const [first = 0, second = first] = inputs.map((input) => input.elementCount).sort((a, b) => b - a);
  if (!traitsOf(node).isSuperlinear) return Math.max(node.op === "Gather" ? 0 : first, outputElements);
  const window = node.op.endsWith("Pool") ? elementCount(node.attributes.ints("kernel_shape", [])) : 1;
  const work = Math.max(Math.sqrt(first * second * outputElements), window * outputElements, first);
  return work > MOST_SUPERLINEAR_WORK ? Number.POSITIVE_INFINITY : work;
}

/** How many elements of a file a constant that folding made stands for. Any other constant stands for its own. */
const fileElements = new WeakMap<Constant, number>();
const elementsBehind = (constant: Constant): number => fileElements.get(constant) ?? constant.elementCount;

/** The elements and bytes of the outputs whose size is known before the node runs. */
function knownSize(outputs: readonly GraphValue[]): [elements: number, bytes: number] {
  let [elements, bytes] = [0, 0];
  for (const { dtype, dims } of outputs) {
    if (dtype === null || !isFixed(dims)) continue;
    elements += elementCount(dims);
    bytes += packedByteLength(dtype, elementCount(dims));
  }
  return [elements, bytes];
}

/** Outputs that inference has already worked out, such as a Constant's or the Shape of fixed dims, become weights. */
export const foldKnownValues: Rewrite = {
  name: "fold-known-values",
  apply(node, draft) {
    if (!node.outputs.every(({ constant }) => constant !== undefined && !isOutOfRange(constant))) return undefined;
    return node.outputs.map(({ constant }) => constant && draft.constant(constant));
  },
};

/** A weight under other dims needs no copy, and an external one is not even read. */
export const foldReshapedWeight: Rewrite = {
  name: "fold-reshaped-weight",
  roots: ["Reshape", "Flatten", "Squeeze", "Unsqueeze"],
  apply({ inputs: [data], outputs: [{ dims }] }, draft) {
    const source = data?.constant;
    if (source === undefined || unroundedOf(source) !== undefined || !isFixed(dims)) return undefined;
    const reshaped = derived(`reshape ${dims}`, [source], () => source.reshaped(dims));
    fileElements.set(reshaped, elementsBehind(source));
    return draft.constant(reshaped);
  },
};

/** All that decides what a node makes of its inputs. A tensor among the attributes is told apart by the node alone. */
function recipeOf(node: Node): string {
  const stated = Array.from(node.attributes, ([name, { type, value }]) =>
    type.startsWith("tensor") ? node.id : [name, [value].flat().map(String)],
  );
  return JSON.stringify([qualifiedOp(node), node.opset, node.outputs.length, stated]);
}

/** The outputs of a node that reads only constants. It runs at most once, and not at all if they are remembered. */
function evaluated(node: Node, limits: Limits): (Constant | undefined)[] {
  const sources = node.inputs.map((input) => input?.constant);
  const recipe = recipeOf(node);
  let outputs: ReturnType<typeof evaluateNode> | undefined;
  const compute = (index: number): Constant => {
    outputs ??= evaluateNode(
      node,
      sources.map((source) => source && (unroundedOf(source) ?? source.peek())),
      { limits, isFolding: true },
    );
    const output = outputs[index];
    return isTensor(output)
      ? foldedConstant(node, output)
      : fail("InvalidDType", `its output ${index} is not a tensor.`);
  };
  return node.outputNames.map((name, i) =>
    name === "" ? undefined : derived(`${i}${recipe}`, sources, () => compute(i)),
  );
}

/** Runs the pure nodes that read only constants, within the policy's budget. */
export function foldConstants(policy: FoldPolicy = modestFolding): Rewrite {
  let growth = 0;
  let workLeft = FREE_WORK;
  const credited = new WeakSet<Constant>();
  const failed = new WeakSet<Node>();
  const canRead = (constant: Constant): boolean =>
    policy.readsExternal ? constant.isReadable : isCheapToRead(constant);

  function apply(node: Node, draft: Draft, site: Site): Replacement {
    if (!node.inputs.every((input) => input === undefined || input.constant !== undefined)) return undefined;
    if (node.op === "DequantizeLinear" && !policy.dequantizes) return undefined;
    if (operatorOf(node)?.kernel === undefined || failed.has(node) || !isPure(node)) return undefined;
    if (node.attributes.subgraphs().length > 0) return undefined;
    if (!node.outputs.every(({ type }) => type.kind === "tensor" || type.kind === "unknown")) return undefined;
    const inputs = node.inputs.flatMap((input) => input?.constant ?? []);
    const freed = knownSize(node.reads().filter((input) => site.uses(input) <= 1))[1];
    const [elements, bytes] = knownSize(node.outputs);
    const growthLeft = Math.min(policy.totalGrowth, draft.limits.arenaBytes) - growth;
    const mostBytes = freed + Math.min(policy.nodeGrowth, growthLeft);
    for (const input of inputs) {
      if (!credited.has(input)) workLeft += WORK_PER_ELEMENT * elementsBehind(input);
      credited.add(input);
    }
    const work = estimateWork(node, inputs, elements);
    if (bytes > mostBytes || work > workLeft || !inputs.every(canRead)) return undefined;
    workLeft -= work;
    try {
      const limits = { ...draft.limits, tensorBytes: Math.min(draft.limits.tensorBytes, mostBytes) };
      const results = evaluated(node, limits);
      if (results.some(isOutOfRange)) return undefined;
      const behind = inputs.reduce((sum, input) => sum + elementsBehind(input), 0);
      for (const result of results.filter((each) => each !== undefined)) {
        fileElements.set(result, Math.min(behind, result.elementCount));
        credited.add(result);
      }
      const weights = results.map((constant) => constant && draft.constant(constant));
      growth += Math.max(0, knownSize(weights.filter((weight) => weight !== undefined))[1] - freed);
      return weights;
    } catch {
      // A bad value is for the run to report, and only if this node runs.
      failed.add(node);
      return undefined;
    }
  }

  return { name: "fold-constants", apply };
}

/** The nodes that folding may run, so that their kernels can be loaded first. */
export function constantNodes(graph: Graph): Node[] {
  const found = new Set<Node | undefined>();
  const mayBeConstant = (value: GraphValue | undefined): boolean =>
    value === undefined || value.constant !== undefined || found.has(value.producer);
  const search = (nodes: readonly Node[]): void => {
    for (const node of nodes) {
      if (node.is("Shape", "Size") || node.inputs.every(mayBeConstant)) found.add(node);
      for (const body of node.attributes.subgraphs()) search(body.nodes);
      if (node.definition === undefined || functions.has(node.definition.body)) continue;
      // What is constant inside a function depends on each caller.
      functions.add(node.definition.body);
      for (const inner of node.definition.body.allNodes()) found.add(inner);
      search(node.definition.body.nodes);
    }
  };
  const functions = new Set<Graph>();
  search(graph.nodes);
  return [...found].filter((node): node is Node => node !== undefined && node.op !== "DequantizeLinear");
}
