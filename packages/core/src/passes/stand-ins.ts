import type { SardonyxError } from "../errors/index.ts";
import { type Graph, type GraphValue, Node } from "../graph/index.ts";
import { Draft, type InferenceOptions, transformGraph } from "../ops/index.ts";
import { type DType, dtypeInfo, type ValueType } from "../tensor/index.ts";

/** Far past any real index, so that an error which quotes one from here on can only come from a stand-in. */
export const FIRST_FAULT_INDEX: number = 2 ** 52;

/** The error that any run of a subgraph ends in, at one of its nodes or in both branches of an If. */
function faultIn({ nodes }: Graph): SardonyxError | undefined {
  for (const node of nodes) {
    const faults = node.is("If") && !node.fault ? node.attributes.subgraphs().map(faultIn) : [node.fault];
    if (!faults.includes(undefined)) return faults[0];
  }
  return undefined;
}

function dtypeWithin(type: ValueType): DType | null {
  return type.kind === "sequence" ? dtypeWithin(type.element) : type.kind === "tensor" ? type.dtype : null;
}

/** Gathers at `index` or the next. That depends on a value of the run, or an engine would fold it and fail at once. */
function failingBody(body: Graph, owner: Node, index: number, { limits }: InferenceOptions): Graph {
  const draft = new Draft({ opset: owner.opset, limits });
  const cast = (x: GraphValue | undefined, dtype: DType | null): GraphValue =>
    draft.op("Cast", [x], { to: dtypeInfo[dtype ?? "float32"].code });
  const offset = cast(body.inputs[0] ?? owner.inputs[0], "int64");
  const never = draft.op("Gather", [draft.ints([0]), draft.op("Add", [offset, draft.scalar("int64", index)])]);
  const results = owner.outputs.map(({ type }) => {
    const tensor = cast(never, dtypeWithin(type));
    return type.kind === "sequence" ? draft.op("SequenceConstruct", [tensor]) : tensor;
  });
  const outputs = owner.is("Loop") ? [cast(never, "bool"), ...results] : results;
  return body.with({ outputs, nodes: draft.nodes, initializers: [] });
}

/**
 * Fixing dims can leave a branch or a loop's body ill-shaped, and an engine refuses the whole model for it even if it
 * never runs. So each gives way to a stand-in that gathers out of range: for `faults[i]`, at `FIRST_FAULT_INDEX + 2 * i`.
 */
export function replaceFaultyBodies(
  graph: Graph,
  options: InferenceOptions = {},
): { readonly graph: Graph; readonly faults: readonly SardonyxError[] } {
  const faults: SardonyxError[] = [];
  if (graph.allNodes().every(({ fault }) => fault === undefined)) return { graph, faults };
  const visit = (node: Node, draft: Draft): readonly GraphValue[] | undefined => {
    if (!node.is("If", "Loop") || node.outputs.some(({ type }) => dtypeWithin(type) === null)) return undefined;
    if (node.is("If") && node.attributes.subgraphs().every(faultIn)) return undefined;
    const attributes = node.attributes.mapSubgraphs((body) => {
      const fault = faultIn(body);
      return fault ? failingBody(body, node, FIRST_FAULT_INDEX + 2 * (faults.push(fault) - 1), options) : body;
    });
    if (attributes === node.attributes) return undefined;
    // The outputs keep the types that they have in the runs that succeed.
    const replaced = new Node({ ...node, attributes }, node);
    draft.nodes.push(replaced);
    return replaced.outputs;
  };
  return { graph: transformGraph(graph, { ...options, visit }).pruned(), faults };
}
