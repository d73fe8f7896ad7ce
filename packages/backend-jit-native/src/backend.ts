import { type CompileOptions, repertoireOf, type Target } from "@sardonyx/compiler";
import { checkBounds } from "@sardonyx/compiler/native";
import type { CompileContext, Executable, Graph } from "@sardonyx/core";
import {
  booleanField,
  type Cost,
  type CostedBackend,
  choiceField,
  fail,
  messageOf,
  type OpenBackend,
  parseConfigFields,
  threadsField,
  verdictOn,
} from "@sardonyx/core/kit";
import { buildExecutable, type HostOptions } from "@sardonyx/host";
import { LEAST_ARRANGED_BYTES, nativeArranger } from "./arranger.ts";
import { bestTarget, expectedLanes } from "./available.ts";
import { printAssembly } from "./code/print.ts";
import { nativeLoader } from "./loader.ts";
import { physicalCores } from "./system/cores.ts";
import { INSTRUCTION_SETS, type InstructionSet, mayUseMatrixUnit } from "./system/processor.ts";

const NAME = "jit-native";

interface NativeSettings {
  readonly threads: number | undefined;
  readonly profile: boolean;
  readonly winograd: boolean;
  readonly padding: boolean;
  readonly instructionSet: InstructionSet | undefined;
}

/** No config gives the keys beyond the settings. Tests do, to reach on small models what only large ones would. */
export type NativeConfig = NativeSettings &
  Pick<HostOptions, "grain" | "cores"> & { readonly leastArrangedBytes?: number };

type Trace = (stage: string, text: string) => void;

async function observerFor(trace: Trace): Promise<CompileOptions["observe"]> {
  const { printStage } = await import("@sardonyx/compiler/inspect");
  return (stage) => trace(stage.name, printStage(stage));
}

/** So many weights stay in the caches from one run to the next, and prefetching them only costs time. */
const MOST_CACHED_WEIGHTS = 2 ** 20;

/** Leaves out what a graph would not gain from. */
function fitted(target: Target, graph: Graph): Target {
  const nodes = graph.allNodes();
  const weights = new Set(nodes.flatMap(({ inputs }) => inputs.flatMap((input) => input?.constant ?? [])));
  const hasBytes = [...weights].some(({ dtype }) => dtype === "int8" || dtype === "uint8");
  return {
    ...target,
    prefetches: [...weights].reduce((sum, { elementCount }) => sum + elementCount, 0) > MOST_CACHED_WEIGHTS,
    hasMatrixUnit: target.hasMatrixUnit === true && hasBytes && mayUseMatrixUnit(),
  };
}

async function compileGraph(graph: Graph, config: NativeConfig, context: CompileContext): Promise<Executable> {
  const target = await bestTarget(config.instructionSet).catch((error) =>
    fail("BackendError", `The backend "${NAME}" is not available: ${messageOf(error)}`),
  );
  const trace = context.resources.jitTrace as Trace | undefined;
  return buildExecutable(graph, context, {
    ...config,
    backend: NAME,
    threads: config.threads ?? physicalCores(),
    threadsAreOptional: config.threads === undefined,
    target: fitted(target, graph),
    check: checkBounds,
    loader: {
      ...nativeLoader(target.architecture, trace && ((lines) => trace("assembly", printAssembly(lines)))),
      arranger: nativeArranger(target, config.leastArrangedBytes ?? LEAST_ARRANGED_BYTES),
    },
    observe: trace && (await observerFor(trace)),
  });
}

/** Measured with 8 lanes. Fusion and Winograd's convolution put it above what the multipliers alone could do. */
const WORK_FOR_A_LANE = 10_000;

function cost(threads: number | undefined): Cost {
  // A second thread nearly doubles the speed. Later ones gain less, and no more on any other backend.
  const workPerMicrosecond = WORK_FOR_A_LANE * Math.max(expectedLanes(), 8) * (threads === 1 ? 1 : 2);
  return { microsecondsPerCall: 0, microsecondsPerNode: 0, workPerMicrosecond };
}

const repertoire = repertoireOf(NAME);

export const nativeBackend: CostedBackend<NativeConfig> & OpenBackend<NativeConfig> = {
  name: NAME,
  apiVersion: 1,
  needsFixedShapes: true,
  takesOpenDims: ({ padding }) => padding,
  availability: () =>
    bestTarget().then(
      () => ({ ok: true }),
      (error) => ({ ok: false, reason: messageOf(error) }),
    ),
  parseConfig: (json) =>
    parseConfigFields<NativeSettings>(NAME, json, {
      threads: threadsField,
      profile: booleanField(false),
      winograd: booleanField(true),
      padding: booleanField(true),
      instructionSet: choiceField(INSTRUCTION_SETS, undefined),
    }),
  cost,
  supports: (node) => verdictOn(repertoire, node),
  compile: compileGraph,
};
