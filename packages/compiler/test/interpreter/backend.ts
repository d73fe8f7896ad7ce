import { registerBackend } from "@sardonyx/core";
import { canonicalize, dtypeInfo, fail, verdictOn } from "@sardonyx/core/kit";
import { compile, control, controlRegion, repertoireOf, splitHostOutputs } from "../../src/index.ts";
import { checkRoutines } from "../../src/inspect/index.ts";
import { Interpreter } from "./interpret.ts";

export const PLAIN_TARGET = {
  lanes: 4,
  vectorRegisters: 16,
  multipliesBytes: false,
  hoistsLoads: false,
  cacheBytes: 2 ** 19,
};

/** Its config is `{ target, ...options of the compiler }`, and the target need only say how it differs from the plain one. */
export const INTERPRETER = "interpreter";

const repertoire = repertoireOf(INTERPRETER);

async function compileGraph(graph, config, { limits, resources }) {
  const target = { ...PLAIN_TARGET, ...config.target };
  const { graph: canonical, dressAll = (outputs) => outputs } = splitHostOutputs(
    await canonicalize(repertoire, graph, limits),
  );
  const options = { winograd: true, profile: false, threads: 1, ...config, target, limits, observe: resources.observe };
  const { program, memory, entry } = await compile(canonical, options);
  checkRoutines(target, entry);
  const interpreter = new Interpreter(target);
  const dataOf = (region) =>
    new dtypeInfo[region.dtype].storage(interpreter.memoryOf(region).bytes.buffer, 0, region.length);
  for (const region of memory.constants) region.contents.write(dataOf(region));
  const main = interpreter.routine(entry);
  return {
    freshOutputs: true,
    dispose() {},
    async run(inputs) {
      for (const [i, { region }] of program.inputs.entries()) dataOf(region).set(inputs[i].data);
      const fault = program.faults[main() - 1];
      const value = interpreter.memoryOf(controlRegion).readable.getBigInt64(control.faultValue, true);
      if (fault !== undefined) fail(fault.code, fault.message.join(String(value)));
      return dressAll(
        program.outputs.map(({ dims, region }) => ({ dtype: region.dtype, dims, data: dataOf(region).slice() })),
      );
    },
  };
}

registerBackend({
  name: INTERPRETER,
  apiVersion: 1,
  needsFixedShapes: true,
  availability: async () => ({ ok: true }),
  parseConfig: (json) => json,
  supports: (node) => verdictOn(repertoire, node),
  compile: compileGraph,
});
