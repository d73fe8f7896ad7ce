import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeModelData } from "@sardonyx/core";
import { fail, loadLowerings } from "@sardonyx/core/kit";
import { lowerGraph } from "@sardonyx/core/tooling";
import { openOnEngine } from "./onnxruntime.ts";

/**
 * Saves the optimised graph, and runs the file in plain onnxruntime. In its config, `lower` lowers the graph first,
 * `optimization` is the engine's own level, and `keep` is a folder for a copy of each file.
 */
export default {
  name: "saved",
  apiVersion: 1,
  needsFixedShapes: false,
  availability: async () => ({ ok: true }),
  parseConfig: (json) => json,
  supports: () => ({ ok: true }),
  async compile(graph, { lower, optimization, keep }) {
    if (lower) await loadLowerings(graph.allNodes());
    const data = makeModelData(lower ? lowerGraph(graph) : graph);
    if (keep !== undefined) writeFileSync(join(keep, `${graph.name}-${randomUUID()}.onnx`), data.toONNX());
    const { lacks, run, release } = await openOnEngine(data, optimization);
    if (lacks !== undefined) fail("UnsupportedOperator", `onnxruntime lacks the ${lacks} that this file needs.`);
    return {
      async run(inputs) {
        const outputs = await run(Object.fromEntries(graph.inputs.map(({ name }, i) => [name, inputs[i]])));
        return graph.outputs.map(({ name }) => outputs[name]);
      },
      dispose: release,
    };
  },
};
