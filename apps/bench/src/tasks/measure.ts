// The part of the tasks benchmark that runs in a fresh process or page.
import type { Platform } from "../platform.ts";
import { TASKS } from "./catalog.ts";
import { onEngine } from "./engine-session.ts";
import type { Answer, Step } from "./job.ts";
import type { Open } from "./session.ts";

/** One contender's turn at one task. */
export interface Trial {
  readonly task: string;
  readonly contender: string;
  /** A path, or in a page a URL. */
  readonly folder: string;
  /** The files of weights beside the model, for an engine that does not look for them. */
  readonly sideFiles: readonly string[];
  /** The backends among which `auto` chooses. */
  readonly backends: readonly string[];
  readonly threads: number;
  readonly long: boolean;
}

export interface TimedStep extends Step {
  /** Since the result before, or for the first since loading began. */
  readonly milliseconds: number;
  readonly compilations: number;
}

export interface Sample {
  readonly steps: readonly TimedStep[];
  readonly answer: Answer;
  /** A page cannot tell. */
  readonly peakBytes?: number;
}

async function openerOf({ contender, folder, sideFiles, backends, threads }: Trial, platform: Platform): Promise<Open> {
  if (Object.hasOwn(platform.engines, contender)) {
    return onEngine(await platform.engines[contender](), folder, threads, sideFiles);
  }
  for (const backend of contender === "auto" ? backends : [contender]) await platform.backends[backend]?.();
  // Imported late, so that an engine's process holds none of our code.
  return (await import("./backend-session.ts")).onBackend(contender, folder, threads);
}

/** Counts the modules that are instantiated from bytes. Asking jit for a trace would slow it down. */
function watchCompilations(onCompile: () => void): void {
  WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, {
    apply(instantiate, self, args) {
      if (!(args[0] instanceof WebAssembly.Module)) onCompile();
      return Reflect.apply(instantiate, self, args);
    },
  });
}

export async function measureTask(
  trial: Trial,
  platform: Platform,
  readFile: (path: string) => Promise<Uint8Array>,
): Promise<Sample> {
  const read = (file: string): Promise<Uint8Array> => readFile(`${trial.folder}/${file}`);
  const inputs: unknown = JSON.parse(new TextDecoder().decode(await read("inputs.json")));
  const job = await TASKS[trial.task].prepare({ inputs, read, long: trial.long });
  const open = await openerOf(trial, platform);
  const steps: TimedStep[] = [];
  let compilations = 0;
  watchCompilations(() => compilations++);
  let last = performance.now();
  const answer = await job(open, (step) => {
    const now = performance.now();
    steps.push({ ...step, milliseconds: now - last, compilations });
    [last, compilations] = [now, 0];
  });
  return { steps, answer };
}
