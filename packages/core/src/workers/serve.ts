// The worker's side: it builds one graph, and runs it until it is stopped.
import "../dispatch/core-backends.ts";
import type { Backend, Executable, Placement } from "../backends/backend.ts";
import { configureBackend, registerBackend, registerLazyBackend } from "../backends/registry.ts";
import { backendError, compileGraph } from "../compile/compile.ts";
import { prepareGraph } from "../compile/prepare.ts";
import { fail } from "../errors/index.ts";
import { transformGraph } from "../ops/index.ts";
import { outlineOf } from "../tables/ports.ts";
import { restoreGraph } from "./graph-record.ts";
import { detachable, type Reply, type Request, type Requests, type Results, type Status } from "./protocol.ts";
import { WeightStore } from "./weights.ts";

type Send = (reply: Reply, transfer: ArrayBuffer[]) => void;
type Import = (url: string) => Promise<unknown>;

function samePlacement(a: readonly Placement[] | undefined, b: readonly Placement[] | undefined): boolean {
  if (a === undefined || b === undefined || a.length !== b.length) return a === b;
  return a.every(
    ({ node, backend, reason }, i) => node === b[i].node && backend === b[i].backend && reason === b[i].reason,
  );
}

/** Says that the worker is ready, and gives the function that answers each request. */
export function serve(send: Send, importModule?: Import): (request: Request) => Promise<void> {
  const store = new WeightStore();
  let backend = "";
  let executable: Executable | undefined;
  let toldPlacement: readonly Placement[] | undefined;

  function statusOf(built: Executable): Status {
    const { placement } = built;
    const isNews = !samePlacement(placement, toldPlacement);
    toldPlacement = placement;
    return { placement: isNews ? placement : undefined, profile: built.profile?.() };
  }

  async function build({ recipe, graph, weights }: Requests["build"]): Promise<Results["build"]> {
    const { limits, feedback } = recipe;
    backend = recipe.backend;
    for (const [name, url] of recipe.modules) registerLazyBackend(name, async () => importModule?.(url));
    const configured = await configureBackend(backend, recipe.config);
    const context = { limits, feedback, signal: undefined, resources: {}, isOneOfManyShapes: false, owner: {} };
    const prepared = await prepareGraph(transformGraph(restoreGraph(graph, store.take(weights)), { limits }), context);
    executable = await compileGraph(prepared, configured, context);
    return { outline: outlineOf(prepared), ...statusOf(executable) };
  }

  async function answer(request: Request): Promise<void> {
    if (request.kind === "build") return send({ result: await build(request) }, []);
    if (request.kind === "weights") {
      for (const piece of request.pieces) store.add(piece);
      return send({ result: undefined }, []);
    }
    const built = executable ?? fail("UnknownError", "The worker was asked to run before it had built a model.");
    const { values, buffers } = detachable(await built.run(request.inputs, {}));
    send({ result: { outputs: values, ...statusOf(built) } }, buffers);
  }

  send({ result: undefined }, []);
  return (request) =>
    answer(request).catch((thrown) => {
      const activity = request.kind === "run" ? "run" : "build";
      const { code, message } = backendError(thrown, backend, activity);
      send({ error: { code, message } }, []);
    });
}

/** Makes the Web Worker that calls this serve a model, on core's backends and the given one. */
export function serveInWebWorker<Config>(backend?: Backend<Config>): void {
  if (backend !== undefined) registerBackend(backend);
  const answer = serve((reply, transfer) => postMessage(reply, { transfer }));
  addEventListener("message", ({ data }) => answer(data));
}
