import { loadLowerings } from "@sardonyx/core/kit";
import { lowerGraph, referenceBackend } from "@sardonyx/core/tooling";

/** Runs what lowering makes of a graph on the reference kernels. */
export default {
  ...referenceBackend,
  name: "lowered",
  needsFixedShapes: true,
  async compile(graph, config, context) {
    await loadLowerings(graph.nodes);
    return referenceBackend.compile(lowerGraph(graph), config, context);
  },
};
