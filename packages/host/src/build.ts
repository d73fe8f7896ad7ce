import { type CompileOptions, compile, repertoireOf, splitHostOutputs } from "@sardonyx/compiler";
import type { CompileContext, Executable, Graph, Placement } from "@sardonyx/core";
import { canonicalize, nodeLabel, throwIfAborted } from "@sardonyx/core/kit";
import { fixedExecutable, shapeExecutable } from "./executable.ts";
import { Heap, sharedHeap } from "./heap.ts";
import { blocksOf } from "./link.ts";
import type { Loader } from "./loader.ts";
import { type Home, type Machine, type MachineOptions, startMachine } from "./machine.ts";
import { NoThreads } from "./no-threads.ts";

export interface HostOptions extends Omit<CompileOptions, "limits"> {
  /** The backend's name, for `placement`. */
  readonly backend: string;
  readonly loader: Loader;
  /** Stands in for the number of cores that the machine has. */
  readonly cores?: number | undefined;
}

type Options = HostOptions & CompileOptions & MachineOptions;

/** The shapes of one model share a home, and with it their weights. */
const homesByOwner = { shared: new WeakMap<object, Home>(), alone: new WeakMap<object, Home>() };

function homeFor({ isOneOfManyShapes, owner }: CompileContext, homes: WeakMap<object, Home>, make: () => Home): Home {
  if (!isOneOfManyShapes) return make();
  const home = homes.get(owner) ?? make();
  homes.set(owner, home);
  return home;
}

function homeAlone(context: CompileContext): Home {
  return homeFor(context, homesByOwner.alone, () => ({ heap: new Heap(), crew: undefined }));
}

async function buildWithThreads(graph: Graph, context: CompileContext, options: Options): Promise<Machine> {
  if (typeof SharedArrayBuffer === "undefined") throw new NoThreads("the page is not cross-origin isolated");
  const { Crew, coreCount } = await import("./threads/crew.ts");
  // A thread without a core of its own would keep the others waiting.
  const threads = Math.min(options.threads, options.cores ?? coreCount());
  if (threads === 1) throw new NoThreads("the machine has one core");
  const compiled = await compile(graph, { ...options, threads });
  const { isOneOfManyShapes } = context;
  if (!compiled.usesThreads && !isOneOfManyShapes) return startMachine(compiled, homeAlone(context), options);
  const { loader, portSets } = options;
  const home = homeFor(context, homesByOwner.shared, () => {
    const heap = sharedHeap(blocksOf(compiled, { portSets, poolBytes: loader.poolBytes }), isOneOfManyShapes);
    return { heap, crew: new Crew(threads, heap.memory, loader.loadInHelper) };
  });
  return startMachine(compiled, home, options);
}

/** Where threads cannot be had, it runs on one and says why. */
async function buildMachine(
  graph: Graph,
  context: CompileContext,
  options: Options,
): Promise<Machine & { placement?: Placement[] }> {
  const buildAlone = async (): Promise<Machine> =>
    startMachine(await compile(graph, { ...options, threads: 1 }), homeAlone(context), options);
  if (options.threads === 1) return buildAlone();
  return buildWithThreads(graph, context, options).catch(async (error) => {
    if (!(error instanceof NoThreads)) throw error;
    const reason = `runs on one thread, not ${options.threads}: ${error.message}`;
    const placement = graph.nodes.map((node) => ({ node: nodeLabel(node), backend: options.backend, reason }));
    return { ...(await buildAlone()), placement };
  });
}

/** A compiled backend's `compile`. */
export async function buildExecutable(
  graph: Graph,
  context: CompileContext,
  options: HostOptions,
): Promise<Executable> {
  const { limits, isOneOfManyShapes, signal } = context;
  const { graph: canonical, dressAll } = splitHostOutputs(
    await canonicalize(repertoireOf(options.backend), graph, limits),
  );
  throwIfAborted(signal, "The build");
  const machine = await buildMachine(canonical, context, { ...options, limits, portSets: isOneOfManyShapes ? 1 : 2 });
  return (isOneOfManyShapes ? shapeExecutable : fixedExecutable)({ ...machine, dressAll });
}
