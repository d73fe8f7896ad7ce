import {
  type Draft,
  type Graph,
  type GraphValue,
  type Limits,
  messageOf,
  Node,
  type SardonyxError,
  transformGraph,
} from "@sardonyx/core/internal";
import { cast, subgraph } from "../boundary/glue.ts";

/** Far past any real index, so that an error which quotes one from here on can only come from a stand-in. */
const FIRST_CODE = 2 ** 52;

/**
 * The engine refuses a whole model for one ill-shaped branch, even one that is never taken. So each such branch gives
 * way to a stand-in that gathers out of range, at an index that tells which fault it stands for.
 */
export class FaultyBranches {
  readonly #faults: SardonyxError[] = [];

  replaceIn(graph: Graph, limits: Limits): Graph {
    if (graph.allNodes().every(({ fault }) => fault === undefined)) return graph;
    return transformGraph(graph, { limits, visit: (node, draft) => this.#replace(node, draft) }).pruned();
  }

  /** The fault whose stand-in raised `error`, if one did. */
  faultBehind(error: unknown): SardonyxError | undefined {
    const index = Number(/idx=(\d+)/.exec(messageOf(error))?.[1]);
    return this.#faults[Math.floor((index - FIRST_CODE) / 2)];
  }

  #replace(node: Node, draft: Draft): readonly GraphValue[] | undefined {
    const [condition] = node.inputs;
    const dtypes = node.outputs.flatMap(({ dtype }) => dtype ?? []);
    if (!node.is("If") || condition === undefined || dtypes.length < node.outputs.length) return undefined;
    const attributes = node.attributes.mapSubgraphs((branch) => {
      const fault = branch.nodes.find((inner) => inner.fault !== undefined)?.fault;
      if (fault === undefined) return branch;
      const code = FIRST_CODE + 2 * (this.#faults.push(fault) - 1);
      return subgraph(draft, [], (standIn) => {
        // The index depends on the condition, or the engine would fold the Gather and fail at once.
        const index = standIn.op("Add", [cast(standIn, condition, "int64"), standIn.scalar("int64", code)]);
        const never = standIn.op("Gather", [standIn.ints([0]), index]);
        return dtypes.map((dtype) => cast(standIn, never, dtype));
      });
    });
    if (attributes === node.attributes) return undefined;
    // The outputs keep the types that the sound branch gave them.
    const replaced = new Node({ ...node, attributes }, node);
    draft.nodes.push(replaced);
    return replaced.outputs;
  }
}
