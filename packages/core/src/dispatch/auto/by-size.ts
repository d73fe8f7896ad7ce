import type { CompileContext, Executable } from "../../backends/backend.ts";
import type { Limits } from "../../errors/index.ts";
import { type Graph, type GraphValue, inputValue } from "../../graph/index.ts";
import { transformGraph } from "../../ops/index.ts";
import { isFixed, tensorType } from "../../tensor/index.ts";
import { compileSplit } from "../composite/split.ts";
import { type AutoConfig, describeGrowingState, orderingFor, rankBackends } from "./rank.ts";
import type { Workload } from "./work.ts";
import { workloadOf } from "./work.ts";

/** Stands for an open dim other than the batch: the tokens of a few sentences, or the side of a small picture. */
const TYPICAL_LENGTH = 128;

/** The graph for one item of a typical length. A name has the size that its first axis suggests. */
function withTypicalDims(graph: Graph, limits: Limits | undefined): Graph {
  const sizes = new Map<string | null, number>();
  const sized = ({ name, dtype, dims }: GraphValue): GraphValue => {
    const fixed = dims?.map((dim, axis) => {
      if (typeof dim === "number") return dim;
      if (dim === null || !sizes.has(dim)) sizes.set(dim, axis === 0 ? 1 : TYPICAL_LENGTH);
      return sizes.get(dim) ?? 1;
    });
    return inputValue(name, tensorType(dtype, fixed ?? null));
  };
  const open = graph.inputs.filter(({ dims }) => dims !== null && !isFixed(dims));
  if (open.length === 0) return graph;
  return transformGraph(graph, {
    bindings: new Map(open.map((input) => [input, sized(input)])),
    limits,
    lenient: true,
  });
}

export function typicalWorkload(graph: Graph, limits?: Limits): Workload {
  // Where those dims do not fit the graph, what follows the misfit has no sizes, and the open graph tells more.
  const [open, typical] = [graph, withTypicalDims(graph, limits)].map(workloadOf);
  return typical.work > open.work ? typical : open;
}

/** Chooses backends once, by an estimate of the work in a run. */
export async function compileBySize(graph: Graph, config: AutoConfig, context: CompileContext): Promise<Executable> {
  const order = (await orderingFor(config))(typicalWorkload(graph, context.limits));
  return compileSplit(graph, await rankBackends(graph, config, order, describeGrowingState(graph, context)), context);
}
