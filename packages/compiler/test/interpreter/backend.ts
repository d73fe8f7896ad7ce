import { registerBackend } from "@sardonyx/core";
import { canonicalize, dependsOnInputs, dtypeInfo, fail, verdictOn } from "@sardonyx/core/kit";
import {
  compile,
  control,
  controlRegion,
  elementBytes,
  repertoireOf,
  sizesRegion,
  splitHostOutputs,
} from "../../src/index.ts";
import { checkRoutines } from "../../src/inspect/index.ts";
import { checkBounds } from "../../src/native/index.ts";
import { Binder, BrokenGuesses, compileOpen, isRefusal } from "../../src/open/index.ts";
import { Interpreter } from "./interpret.ts";

export const PLAIN_TARGET = {
  lanes: 4,
  vectorRegisters: 16,
  spareRegisters: 3,
  byteProduct: "none",
  hoistsLoads: false,
  depthUnroll: 4,
  prefetches: false,
  cacheBytes: 2 ** 19,
};

/**
 * Its config is `{ target, open, ...options of the compiler }`, and the target need only say how it differs from the
 * plain one. With `open`, one program takes any dims.
 */
export const INTERPRETER = "interpreter";

const repertoire = repertoireOf(INTERPRETER);

/** Each region of variable length gets new memory of just its size whenever its phase begins. */
function runnerOf(compiled, { target, limits }) {
  const { program, memory, entry, dressAll = (outputs) => outputs } = compiled;
  checkRoutines(target, entry);
  const interpreter = new Interpreter(target, (step) => binder.doStep(step));
  const elements = (region, offset = 0, length = region.length) =>
    new dtypeInfo[region.dtype].storage(
      interpreter.memoryOf(region).bytes.buffer,
      offset * elementBytes(region.dtype),
      length,
    );
  const checkFault = () => {
    const words = interpreter.memoryOf(controlRegion).readable;
    const fault = program.faults[words.getInt32(control.fault, true) - 1];
    if (fault !== undefined) fail(fault.code, fault.message.join(String(words.getBigInt64(control.faultValue, true))));
  };
  const place = (_, berths) => {
    for (const [region, berth] of memory.berths)
      if (berths.includes(berth)) interpreter.resize(region, Math.max(binder.sizeOf(region.length), 0));
  };
  const wordCount = program.sizes?.algebra.words.length ?? 0;
  interpreter.resize(sizesRegion, wordCount);
  const workspace = { words: () => elements(sizesRegion, 0, wordCount), elements, checkFault, place };
  const binder = program.sizes && new Binder(compiled, program.sizes, workspace, limits);
  const tensorOf = ({ region, dims }) =>
    binder?.tensorAt({ region, dims, offset: 0 }) ?? { dtype: region.dtype, dims, data: elements(region) };
  for (const region of memory.constants) region.contents.write(elements(region));
  const main = interpreter.routine(entry);
  return (inputs) => {
    const broken = binder?.admit(inputs);
    if (broken !== undefined) throw new BrokenGuesses(broken);
    binder?.start(new Map());
    for (const [i, port] of program.inputs.entries()) tensorOf(port).data.set(inputs[i].data);
    main();
    checkFault();
    return dressAll(program.outputs.map(tensorOf).map((tensor) => ({ ...tensor, data: tensor.data.slice() })));
  };
}

async function compileGraph(graph, config, context) {
  const { limits, resources } = context;
  const target = { ...PLAIN_TARGET, ...config.target };
  const options = {
    winograd: true,
    profile: false,
    threads: 1,
    ...config,
    target,
    limits,
    observe: resources.observe,
    check: checkBounds,
  };
  const openly = async (mayGuess) => {
    const open = {
      ...options,
      backend: INTERPRETER,
      mayGuess: () => mayGuess,
      feedback: new Map(),
      isLastResort: true,
    };
    return runnerOf(await compileOpen(graph, context, open), options);
  };
  const fixedly = async () => {
    const { graph: canonical, dressAll } = splitHostOutputs(await canonicalize(repertoire, graph, limits));
    return runnerOf({ ...(await compile(canonical, options)), dressAll }, options);
  };
  const openIfRefused = (error) => (isRefusal(error) ? openly(true) : Promise.reject(error));
  let runner = await (dependsOnInputs(graph) ? openly(true) : fixedly().catch(openIfRefused));
  return {
    freshOutputs: true,
    dispose() {},
    async run(inputs) {
      try {
        return runner(inputs);
      } catch (error) {
        if (!(error instanceof BrokenGuesses)) throw error;
        runner = await openly(false);
        return runner(inputs);
      }
    },
  };
}

registerBackend({
  name: INTERPRETER,
  apiVersion: 1,
  needsFixedShapes: true,
  takesOpenDims: ({ open }) => open,
  availability: async () => ({ ok: true }),
  parseConfig: (json) => json,
  supports: (node) => verdictOn(repertoire, node),
  compile: compileGraph,
});
