import type { DType } from "@sardonyx/core";
import { checkLimit, type Graph } from "@sardonyx/core/internal";
import { cutIntoBands, type Grain, hasSharedSteps } from "./bands/index.ts";
import { fuse } from "./fusion/index.ts";
import { POOL_BYTES } from "./kernels/emitter.ts";
import { layOut } from "./layout/index.ts";
import type { LayoutOptions } from "./layout/layout.ts";
import type { Heap } from "./memory/heap.ts";
import { type MemoryPlan, planMemory, printMemoryPlan } from "./memory/plan.ts";
import { assemble } from "./module/assemble.ts";
import { printProgram } from "./program/print.ts";
import { type Region, regionBytes } from "./program/region.ts";
import { type Fault, operationCount, type Port, type Program, type Step } from "./program/steps.ts";
import type { ModuleBuilder } from "./wasm/module.ts";

export interface CompileOptions extends LayoutOptions {
  readonly profile: boolean;
  readonly threads: number;
  readonly grain: Grain;
  /** How many sets of inputs and outputs to leave room for. */
  readonly portSets: number;
  /** Takes each stage's result as text. */
  readonly trace?: ((stage: string, text: string) => void) | undefined;
}

/** Where an input or an output lies, counted from the start of a set of ports. */
export interface PortPlace {
  readonly name: string;
  readonly dtype: DType;
  readonly dims: readonly number[];
  readonly offset: number;
}

export interface StepSummary {
  readonly nodes: readonly string[];
  readonly kernel: string;
  readonly operations: number;
}

/** What a module's host needs to know. It holds nothing of the graph. */
export interface Compiled {
  readonly inputs: readonly PortPlace[];
  readonly outputs: readonly PortPlace[];
  /** The address of each set of ports. */
  readonly portSets: readonly number[];
  readonly faults: readonly Fault[];
  readonly steps: readonly StepSummary[];
  /** Gives its memory back to the heap. */
  release(): void;
}

/** A program whose addresses are still to be chosen. */
export interface Planned {
  readonly program: Program;
  readonly memory: MemoryPlan;
  readonly usesThreads: boolean;
}

/** Takes a canonical graph through the stages that need no heap. */
export function plan(graph: Graph, options: CompileOptions): Planned {
  const { limits, trace } = options;
  const laidOut = layOut(graph, options);
  trace?.("layout", printProgram(laidOut));
  const fused = fuse(laidOut);
  trace?.("fusion", printProgram(fused));
  const program = cutIntoBands(fused, options.threads, options.grain);
  trace?.("bands", printProgram(program));
  const memory = planMemory(program);
  trace?.("memory", printMemoryPlan(memory));
  checkLimit(limits, "arenaBytes", memory.arenaBytes + memory.portBytes, "The size in bytes of the working tensors");
  return { program, memory, usesThreads: hasSharedSteps(program.steps) };
}

function summaryOf(step: Step): StepSummary {
  const kernel = step.kind === "bands" ? step.body.map(({ kind }) => kind).join("+") : step.kind;
  return { nodes: step.nodes, kernel, operations: operationCount(step) };
}

/** The size of each block that `link` takes from an empty heap. */
export function blocksOf({ memory }: Planned, { portSets }: CompileOptions): number[] {
  const ports = new Array<number>(portSets).fill(memory.portBytes);
  return [...memory.constants.map(regionBytes), ...ports, POOL_BYTES, memory.arenaBytes];
}

/** Puts a program's weights on `heap`, lowest in memory, and writes its module. */
export function link(
  { program, memory }: Planned,
  heap: Heap,
  options: CompileOptions,
): { module: ModuleBuilder; compiled: Compiled } {
  const lease = heap.lease();
  try {
    const constants = new Map(memory.constants.map((region) => [region, lease.constant(region)]));
    const portSets = Array.from({ length: options.portSets }, (_, i) => lease.scratch(`ports ${i}`, memory.portBytes));
    const poolAddress = lease.block(POOL_BYTES);
    const arena = lease.scratch("arena", memory.arenaBytes);
    lease.commit();
    const addressOf = (region: Region): number =>
      constants.get(region) ?? (memory.offsets.get(region) ?? 0) + (region.role === "port" ? 0 : arena);
    const module = assemble(program.steps, {
      target: options.target,
      addressOf,
      poolAddress,
      loopTrips: options.limits.loopTrips,
      marks: options.profile,
      sharedMemory: heap.isShared,
    });
    options.trace?.("module", `${module.encode().length} bytes of WebAssembly for ${program.steps.length} steps`);
    const placeOf = ({ name, dims, region }: Port): PortPlace => ({
      name,
      dims,
      dtype: region.dtype,
      offset: addressOf(region),
    });
    const compiled = {
      inputs: program.inputs.map(placeOf),
      outputs: program.outputs.map(placeOf),
      portSets,
      faults: program.faults,
      steps: options.profile ? program.steps.map(summaryOf) : [],
      release: lease.release,
    };
    return { module, compiled };
  } catch (error) {
    lease.release();
    throw error;
  }
}
