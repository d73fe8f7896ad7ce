import type { Graph, GraphValue, JsonObject, Node } from "../../graph/index.ts";
import { activation } from "../../ops/activation/index.ts";
import { elementwise } from "../../ops/elementwise/index.ts";
import { operatorOf } from "../../ops/index.ts";
import { elementCount, isFixed, packedByteLength, sameType } from "../../tensor/index.ts";
import type { Pass } from "./pass.ts";

/** What PlanMemory leaves in the graph attribute `memory_plan`. It covers nodes' outputs, not inputs or weights. */
export interface MemoryPlan extends JsonObject {
  /** The bytes of each buffer. */
  readonly buffers: readonly number[];
  /** For each value's name, the position of its buffer. */
  readonly bufferOf: Readonly<Record<string, number>>;
  /** The most bytes that are live at one moment. */
  readonly peakBytes: number;
  /** The bytes of all the buffers together. */
  readonly allocatedBytes: number;
  /** The values whose size only a run can tell. */
  readonly unplanned: readonly string[];
}

/** Free buffers are kept by the power of two of their size. These are the steps tried from a value's own, in order. */
const SIZE_STEPS = [0, 1, 2, 3, 4, -1, -2, -3, -4];

class BufferPool {
  readonly sizes: number[] = [];
  readonly #free = new Map<string, number[]>();

  /** A free buffer within a factor of 16, which grows if it must, or else a new one. */
  take(bytes: number, device: string | undefined): number {
    const shelf = SIZE_STEPS.map((step) => this.#shelf(bytes * 2 ** step, device)).find(({ length }) => length > 0);
    const buffer = shelf?.pop() ?? this.sizes.length;
    this.sizes[buffer] = Math.max(this.sizes[buffer] ?? 0, bytes);
    return buffer;
  }

  release(buffer: number, device: string | undefined): void {
    this.#shelf(this.sizes[buffer], device).push(buffer);
  }

  #shelf(bytes: number, device = ""): number[] {
    const key = `${Math.ceil(Math.log2(bytes))} ${device}`;
    const shelf = this.#free.get(key) ?? [];
    this.#free.set(key, shelf);
    return shelf;
  }
}

function bytesOf({ dtype, dims }: GraphValue): number | undefined {
  return dtype === null || dtype === "string" || !isFixed(dims)
    ? undefined
    : packedByteLength(dtype, elementCount(dims));
}

function mayOverwrite(node: Node, input: GraphValue, output: GraphValue): boolean {
  const family = operatorOf(node)?.family;
  const isInPlace = family === elementwise || family === activation;
  return isInPlace && input.producer?.device === node.device && sameType(input.type, output.type);
}

function planOf(graph: Graph): MemoryPlan {
  const pool = new BufferPool();
  const live = new Map<GraphValue, { readonly buffer: number; readonly bytes: number }>();
  const outputs = new Set(graph.outputs);
  const placed: [string, number][] = [];
  const unplanned: string[] = [];
  let [liveBytes, peakBytes] = [0, 0];
  for (const node of graph.nodes) {
    const endsHere = (value: GraphValue): boolean =>
      !outputs.has(value) && (graph.readers.get(value)?.at(-1) ?? node) === node;
    const dying = node.reads().filter(endsHere);
    for (const output of node.outputs.filter(({ name }) => name !== "")) {
      const bytes = bytesOf(output);
      if (bytes === undefined) {
        unplanned.push(output.name);
        continue;
      }
      const donor = dying.find((input) => live.has(input) && mayOverwrite(node, input, output));
      const slot = (donor && live.get(donor)) ?? { buffer: pool.take(bytes, node.device), bytes };
      if (donor === undefined) liveBytes += bytes;
      else live.delete(donor);
      live.set(output, slot);
      placed.push([output.name, slot.buffer]);
    }
    peakBytes = Math.max(peakBytes, liveBytes);
    for (const value of [...dying, ...node.outputs.filter(endsHere)]) {
      const slot = live.get(value);
      if (slot === undefined) continue;
      live.delete(value);
      liveBytes -= slot.bytes;
      pool.release(slot.buffer, value.producer?.device);
    }
  }
  const allocatedBytes = pool.sizes.reduce((sum, bytes) => sum + bytes, 0);
  return { buffers: pool.sizes, bufferOf: Object.fromEntries(placed), peakBytes, allocatedBytes, unplanned };
}

export const planMemory: Pass = {
  name: "PlanMemory",
  needs: ["shape", "dtype"],
  provides: ["memory_plan"],
  run: (graph) => graph.withFindings({ memory_plan: planOf(graph) }),
};
