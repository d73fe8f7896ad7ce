import type { CompileContext, Graph } from "@sardonyx/core";
import { messageOf, nodeLabel } from "@sardonyx/core/internal";
import { type CompileOptions, link, type Planned, plan } from "../compile.ts";
import { Heap } from "../memory/heap.ts";
import type { Crew } from "../threads/crew.ts";
import { instantiate, type Machine } from "./machine.ts";

/** A memory, and the threads that work on it. */
interface Home {
  readonly heap: Heap;
  readonly crew: Crew | undefined;
}

/** The shapes of one model share a home, and with it their weights. */
const homesByOwner = new WeakMap<object, Home>();

/** Threads that should have been there could not be had. */
class NoThreads extends Error {}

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

function homeFor({ isOneOfManyShapes, owner }: CompileContext, crew: Crew | undefined): Home {
  const known = isOneOfManyShapes ? homesByOwner.get(owner) : undefined;
  const home = known ?? { heap: new Heap(crew !== undefined), crew };
  if (isOneOfManyShapes) homesByOwner.set(owner, home);
  return home;
}

async function buildWithThreads(graph: Graph, context: CompileContext, asked: CompileOptions): Promise<Machine> {
  if (typeof SharedArrayBuffer === "undefined") noThreads("the page is not cross-origin isolated");
  const { Crew, coreCount } = await import("../threads/crew.ts");
  // A thread without a core of its own would keep the others waiting.
  const threads = Math.min(asked.threads, asked.grain.cores ?? coreCount());
  if (threads === 1) noThreads("the machine has one core");
  const options = { ...asked, threads };
  const planned = plan(graph, options);
  const mayShare = planned.usesThreads || context.isOneOfManyShapes;
  return settle(planned, homeFor(context, mayShare ? new Crew(threads) : undefined), options);
}

/** Compiles and instantiates a canonical graph. Where threads cannot be had, it runs on one and says why. */
export async function buildMachine(graph: Graph, context: CompileContext, options: CompileOptions): Promise<Machine> {
  const alone = { ...options, threads: 1 };
  const buildAlone = (): Promise<Machine> => settle(plan(graph, alone), homeFor(context, undefined), alone);
  if (options.threads === 1) return buildAlone();
  return buildWithThreads(graph, context, options).catch(async (error) => {
    if (!(error instanceof NoThreads)) throw error;
    const reason = `runs on one thread, not ${options.threads}: ${error.message}`;
    const placement = graph.nodes.map((node) => ({ node: nodeLabel(node), backend: "jit", reason }));
    return { ...(await buildAlone()), placement };
  });
}
