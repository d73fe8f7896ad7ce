import type { Compiled, CompileOptions } from "@sardonyx/compiler";
import { type CompileContext, type Graph, nodeLabel, type Placement } from "@sardonyx/core/kit";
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

type StartOptions = HostOptions & MachineOptions & { readonly noThreads?: NoThreads | undefined };

export interface Started<Result extends Compiled> {
  readonly compiled: Result;
  readonly machine: Machine;
  /** Given when it does not run as it was asked to. */
  readonly placement?: readonly Placement[];
}

type Compile<Result> = (threads: number) => Promise<Result>;

/** The programs of one model share a home, and with it their weights. */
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

async function startWithThreads<Result extends Compiled>(
  compile: Compile<Result>,
  context: CompileContext,
  options: StartOptions,
): Promise<Started<Result>> {
  if (typeof SharedArrayBuffer === "undefined") throw new NoThreads("the page is not cross-origin isolated");
  const { Crew, coreCount } = await import("./threads/crew.ts");
  // A thread without a core of its own would keep the others waiting.
  const threads = Math.min(options.threads, options.cores ?? coreCount());
  if (threads === 1) throw new NoThreads("the machine has one core");
  const compiled = await compile(threads);
  const { isOneOfManyShapes } = context;
  const { loader, portSets } = options;
  const makeShared = (): Home => {
    const heap = sharedHeap(blocksOf(compiled, { ...loader, portSets }), isOneOfManyShapes);
    return { heap, crew: new Crew(threads, heap.memory, loader.loadInHelper) };
  };
  const home =
    compiled.usesThreads || (isOneOfManyShapes && !options.threadsAreOptional)
      ? homeFor(context, homesByOwner.shared, makeShared)
      : homeAlone(context);
  return { compiled, machine: await startMachine(compiled, home, options) };
}

/** Compiles a graph and starts its program. Where threads cannot be had, it runs on one and says why. */
export async function start<Result extends Compiled>(
  graph: Graph,
  compile: Compile<Result>,
  context: CompileContext,
  options: StartOptions,
): Promise<Started<Result>> {
  const startAlone = async (): Promise<Started<Result>> => {
    const compiled = await compile(1);
    return { compiled, machine: await startMachine(compiled, homeAlone(context), options) };
  };
  if (options.threads === 1) return startAlone();
  const started = options.noThreads ? Promise.reject(options.noThreads) : startWithThreads(compile, context, options);
  return started.catch(async (error) => {
    if (!(error instanceof NoThreads)) throw error;
    if (options.threadsAreOptional) return startAlone();
    const reason = `runs on one thread, not ${options.threads}: ${error.message}`;
    const placement = graph.nodes.map((node) => ({ node: nodeLabel(node), backend: options.backend, reason }));
    return { ...(await startAlone()), placement };
  });
}
