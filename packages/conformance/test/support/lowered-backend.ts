import { loadLowerings, lowerGraph, referenceBackend } from "@sardonyx/core/internal";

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
