import { referenceBackend } from "@sardonyx/core/tooling";

const FAULTS = {
  Sqrt: () => process.exit(7),
  Floor: () => new Promise(() => setInterval(() => {}, 1000)),
  Ceil: (outputs) => outputs[5].data,
  Neg: ([output]) => [{ ...output, data: output.data.map((value) => value * 1.01) }],
};

/** Refuses Exp, and fails in another way on each of a few other operators. */
export default {
  ...referenceBackend,
  name: "faulty",
  supports: (node) => (node.op === "Exp" ? { ok: false, reason: "it has no Exp" } : { ok: true }),
  async compile(graph, config, context) {
    const executable = await referenceBackend.compile(graph, config, context);
    const spoil = FAULTS[graph.nodes[0].op] ?? ((outputs) => outputs);
    return { run: async (inputs, options) => spoil(await executable.run(inputs, options)), dispose() {} };
  },
};
