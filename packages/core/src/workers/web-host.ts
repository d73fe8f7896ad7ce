// Workers in a browser.
import { fail, quote, quoteAll } from "../errors/index.ts";
import type { Host, HostRequest } from "./backends.ts";
import type { Launcher } from "./connection.ts";
import { webWorkerScripts } from "./web-scripts.ts";

const startCoreWorker = (): Worker => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

function launcherOf(backend: string | undefined): Launcher {
  const script = backend === undefined ? "core.worker.js" : `backend-${backend}.worker.js`;
  return {
    advice: `The page must be allowed to load its script from its own origin. With esbuild, build sardonyx/dist/browser/${script} as an entry point, to a file of that name beside the page's script.`,
    start({ reply, ended }) {
      const worker = (webWorkerScripts.get(backend ?? "") ?? startCoreWorker)();
      worker.addEventListener("message", ({ data }) => reply(data));
      worker.addEventListener("messageerror", () => ended("sent a reply that could not be read"));
      worker.addEventListener("error", (event) => {
        event.preventDefault();
        ended(event.message ? `failed (${event.message})` : "could not load its script");
      });
      return { send: (request, transfer) => worker.postMessage(request, transfer), stop: () => worker.terminate() };
    },
  };
}

/** A script holds one backend beside core's, so `auto` must make its first choice here. */
async function choose(names: readonly string[], { graph }: HostRequest): Promise<string | undefined> {
  if (names.length <= 1) return names[0];
  return (await import("./web-choice.ts")).chooseOne(names, graph);
}

export async function hostFor(request: HostRequest): Promise<Host> {
  const { required, optional } = request.backends;
  if (request.needsProcess) fail("BackendError", 'Only Node has worker: "process". Use worker: true.');
  const names = required.map(({ name }) => name);
  const stranded = names.find((name) => !webWorkerScripts.has(name));
  if (stranded !== undefined) {
    fail(
      "BackendError",
      `The backend ${quote(stranded)} has no script for a worker. Import it in a worker of your own.`,
    );
  }
  if (names.length > 1) {
    fail(
      "BackendError",
      `In a browser, a worker holds one backend beside "reference", but the model needs ${quoteAll(names)}. Import them in a worker of your own.`,
    );
  }
  const choices = optional.map(({ name }) => name).filter((name) => webWorkerScripts.has(name));
  return { launcher: launcherOf(names[0] ?? (await choose(choices, request))), modules: new Map() };
}
