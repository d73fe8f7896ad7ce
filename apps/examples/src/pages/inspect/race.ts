// Times the model on each backend in turn, and then each of its kernels on jit.
import { proxy } from "comlink";
import type { KernelProfile } from "sardonyx";
import { formatDims, formatShare, formatTime, messageOf, plural } from "../format.ts";
import { byId, element, showBars, showRows } from "../view.ts";
import type { Settings } from "./fields.ts";
import type { ModelFiles } from "./files.ts";
import { formatCost } from "./summary.ts";
import type { Task } from "./task.ts";

/** `reference` would take minutes on a large model. */
const RACERS = ["jit", "wasm", "webgpu"];
const KERNELS_SHOWN = 10;

export function clearRace(): void {
  for (const id of ["raced", "race-note", "times", "refusals", "kernels"]) byId(id).replaceChildren();
  byId("profile").hidden = true;
}

function showShapes({ inputs, scalars }: Settings): void {
  const textOf = (name: string, dims: readonly number[]): string =>
    scalars.has(name) ? `= ${scalars.get(name)}` : formatDims(dims);
  showRows(
    "raced",
    inputs.map(({ name, dims }) => [name, textOf(name, dims)]),
  );
}

function showKernels(kernels: readonly KernelProfile[]): void {
  const sumOf = (some: readonly KernelProfile[]): number =>
    some.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
  const slowest = kernels.toSorted((a, b) => b.milliseconds - a.milliseconds);
  const rest = slowest.splice(KERNELS_SHOWN);
  const rows = slowest.map(({ kernel, nodes, milliseconds }): [string | Node, number] => {
    // The end of a name tells the most, since its scopes come first.
    const first = nodes[0]?.replace(/^.+(.{16})$/su, "…$1") ?? "";
    const names = nodes.length > 1 ? `${first} and ${nodes.length - 1} more` : first;
    return [Object.assign(element("span", kernel, element("small", names)), { title: nodes.join("\n") }), milliseconds];
  });
  if (rest.length > 0) rows.push([plural(rest.length, "other kernel"), sumOf(rest)]);
  const total = sumOf(kernels);
  showBars("kernels", rows, (milliseconds) => formatShare(milliseconds / total), total);
  byId("profile").hidden = total === 0;
}

export async function race(files: ModelFiles, settings: Settings, { signal, report, inWorker }: Task): Promise<void> {
  const steps = RACERS.length + 1;
  report("Checking the sizes");
  const { cost } = await inWorker((inspector) => inspector.costOf(files, settings));
  showShapes(settings);
  byId("race-note").textContent =
    `The mean time of a run on made-up values.${"flops" in cost && cost.isComplete ? ` It costs ${formatCost(cost)}.` : ""}`;
  const times = new Map<string, number>();
  const refusals: string[] = [];
  /** One backend's failure does not end the race. */
  async function attempt(name: string, step: () => Promise<void>): Promise<void> {
    const markCancelled = (): void => byId("refusals").append(element("p", `Cancelled during ${name}.`));
    signal.addEventListener("abort", markCancelled);
    try {
      await step();
    } catch (error) {
      signal.throwIfAborted();
      refusals.push(`${name} did not run. ${messageOf(error)}`);
      byId("refusals").append(element("p", refusals[refusals.length - 1]));
    } finally {
      signal.removeEventListener("abort", markCancelled);
    }
  }
  for (const [i, backend] of RACERS.entries()) {
    report(`Building on ${backend}`, i / steps);
    const onBuilt = proxy(() => report(`Running on ${backend}`, (i + 0.5) / steps));
    await attempt(backend, async () => {
      times.set(backend, await inWorker((inspector) => inspector.time(files, settings, backend, onBuilt)));
      showBars(
        "times",
        [...times].sort((a, b) => a[1] - b[1]),
        formatTime,
      );
    });
  }
  if (times.size === 0) throw new Error(`No backend ran the model on these inputs. ${refusals[0]}`);
  if (!times.has("jit")) return;
  report("Timing each kernel", RACERS.length / steps);
  await attempt("the profile", async () =>
    showKernels(await inWorker((inspector) => inspector.profile(files, settings))),
  );
}
