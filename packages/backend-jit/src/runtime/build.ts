import type { CompileContext, Graph } from "@sardonyx/core";
import { messageOf, nodeLabel } from "@sardonyx/core/internal";
import { blocksOf, type CompileOptions, link, type Planned, plan } from "../compile.ts";
import { Heap, NoThreads, sharedHeap } from "../memory/heap.ts";
import type { Crew } from "../threads/crew.ts";
import { instantiate, type Machine } from "./machine.ts";

/** A memory, and the threads that work on it. */
interface Home {
  readonly heap: Heap;
  readonly crew: Crew | undefined;
}

/** The shapes of one model share a home, and with it their weights. */
const homesByOwner = { shared: new WeakMap<object, Home>(), alone: new WeakMap<object, Home>() };

const noThreads = (cause: unknown): never => {
  throw new NoThreads(messageOf(cause));
};

async function settle(planned: Planned, { heap, crew: anyCrew }: Home, options: CompileOptions): Promise<Machine> {
  const crew = planned.usesThreads ? anyCrew : undefined;
  try {
    await Promise.resolve()
      .then(() => crew?.start())
      .catch(noThreads);
    const { module, compiled } = link(planned, heap, options);
    return await instantiate(module.encode(), compiled, heap, crew).catch((error) => {
      compiled.release();
      if (crew === undefined || error instanceof WebAssembly.CompileError) throw error;
      return noThreads(error);
    });
  } finally {
    crew?.stopIfIdle();
  }
}

function homeFor({ isOneOfManyShapes, owner }: CompileContext, homes: WeakMap<object, Home>, make: () => Home): Home {
  if (!isOneOfManyShapes) return make();
  const home = homes.get(owner) ?? make();
  homes.set(owner, home);
  return home;
}

function homeAlone(context: CompileContext): Home {
  return homeFor(context, homesByOwner.alone, () => ({ heap: new Heap(), crew: undefined }));
}

async function buildWithThreads(graph: Graph, context: CompileContext, asked: CompileOptions): Promise<Machine> {
  if (typeof SharedArrayBuffer === "undefined") noThreads("the page is not cross-origin isolated");
  const { Crew, coreCount } = await import("../threads/crew.ts");
  // A thread without a core of its own would keep the others waiting.
  const threads = Math.min(asked.threads, asked.grain.cores ?? coreCount());
  if (threads === 1) noThreads("the machine has one core");
  const options = { ...asked, threads };
  const planned = plan(graph, options);
  const { isOneOfManyShapes } = context;
  if (!planned.usesThreads && !isOneOfManyShapes) return settle(planned, homeAlone(context), options);
  const home = homeFor(context, homesByOwner.shared, () => ({
    heap: sharedHeap(blocksOf(planned, options), isOneOfManyShapes),
    crew: new Crew(threads),
  }));
  return settle(planned, home, options);
}

/** Compiles and instantiates a canonical graph. Where threads cannot be had, it runs on one and says why. */
export async function buildMachine(graph: Graph, context: CompileContext, options: CompileOptions): Promise<Machine> {
  const alone = { ...options, threads: 1 };
  const buildAlone = (): Promise<Machine> => settle(plan(graph, alone), homeAlone(context), alone);
  if (options.threads === 1) return buildAlone();
  return buildWithThreads(graph, context, options).catch(async (error) => {
    if (!(error instanceof NoThreads)) throw error;
    const reason = `runs on one thread, not ${options.threads}: ${error.message}`;
    const placement = graph.nodes.map((node) => ({ node: nodeLabel(node), backend: "jit", reason }));
    return { ...(await buildAlone()), placement };
  });
}
