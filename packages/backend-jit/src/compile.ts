import type { DType } from "@sardonyx/core";
import { checkLimit, type Graph, type Limits } from "@sardonyx/core/internal";
import { fuse } from "./fusion/index.ts";
import { POOL_BYTES } from "./kernels/emitter.ts";
import { layOut } from "./layout/index.ts";
import type { Heap } from "./memory/heap.ts";
import { planMemory, printMemoryPlan } from "./memory/plan.ts";
import { assemble } from "./module/assemble.ts";
import { printProgram } from "./program/print.ts";
import type { Region } from "./program/region.ts";
import { type Fault, operationCount, type Port } from "./program/steps.ts";
import type { Target } from "./wasm/target.ts";

export interface CompileOptions {
  readonly target: Target;
  readonly limits: Limits;
  readonly winograd: boolean;
  readonly profile: boolean;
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

/** A module, and what its host needs to know. It holds nothing of the graph. */
export interface Compiled {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly inputs: readonly PortPlace[];
  readonly outputs: readonly PortPlace[];
  /** The address of each set of ports. */
  readonly portSets: readonly number[];
  readonly faults: readonly Fault[];
  readonly steps: readonly StepSummary[];
  /** Gives its memory back to the heap. */
  release(): void;
}

/** Compiles a canonical graph, and puts its weights on `heap`. */
export function compile(graph: Graph, heap: Heap, options: CompileOptions): Compiled {
  const { limits, trace } = options;
  const laidOut = layOut(graph, options);
  trace?.("layout", printProgram(laidOut));
  const program = fuse(laidOut);
  trace?.("fusion", printProgram(program));
  const plan = planMemory(program);
  trace?.("memory", printMemoryPlan(plan));
  checkLimit(limits, "arenaBytes", plan.arenaBytes + plan.portBytes, "The size in bytes of the working tensors");

  const lease = heap.lease();
  try {
    const poolAddress = lease.block(POOL_BYTES);
    const constants = new Map(plan.constants.map((region) => [region, lease.constant(region)]));
    const portSets = Array.from({ length: options.portSets }, () => lease.block(plan.portBytes));
    const arena = lease.block(plan.arenaBytes);
    lease.commit();
    const addressOf = (region: Region): number =>
      constants.get(region) ?? (plan.offsets.get(region) ?? 0) + (region.role === "port" ? 0 : arena);
    const bytes = assemble(program.steps, {
      target: options.target,
      addressOf,
      poolAddress,
      loopTrips: limits.loopTrips,
      marks: options.profile,
    });
    trace?.("module", `${bytes.length} bytes of WebAssembly for ${program.steps.length} steps`);
    const placeOf = ({ name, dims, region }: Port): PortPlace => ({
      name,
      dims,
      dtype: region.dtype,
      offset: addressOf(region),
    });
    const steps = options.profile
      ? program.steps.map((step) => ({ nodes: step.nodes, kernel: step.kind, operations: operationCount(step) }))
      : [];
    return {
      bytes,
      inputs: program.inputs.map(placeOf),
      outputs: program.outputs.map(placeOf),
      portSets,
      faults: program.faults,
      steps,
      release: lease.release,
    };
  } catch (error) {
    lease.release();
    throw error;
  }
}
