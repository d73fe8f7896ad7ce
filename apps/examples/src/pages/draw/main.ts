import { type Caller, connect } from "../connect.ts";
import { formatShare, formatTime, messageOf } from "../format.ts";
import { byId, element, setHidden, showBars, showError } from "../view.ts";
import { Pad } from "./pad.ts";
import { picturesOf } from "./planes.ts";
import type { Classifier, Outputs } from "./worker.ts";

const BACKENDS = ["jit", "wasm", "webgpu", "reference"];
const LAYERS = { relu1: "First layer: edges", relu2: "Second layer: strokes", relu3: "Third layer: parts of digits" };

const choice = byId<HTMLSelectElement>("backend");
let session = new AbortController();
/** Ends the wait for the next change to the drawing. */
let onChange = (): void => {};
const pad = new Pad(() => onChange());

function showAnswer(outputs: Outputs | undefined): void {
  const shares = outputs ? [...outputs.probabilities.data] : new Array<number>(10).fill(0);
  byId("answer").textContent = outputs ? `${shares.indexOf(Math.max(...shares))}` : "nothing yet";
  const rows = shares.map((share, digit) => [`${digit}`, share] as const);
  showBars("probabilities", rows, outputs ? formatShare : () => "", 1);
  const layers = outputs
    ? Object.entries(LAYERS).map(([name, title]) => [element("h2", title), ...picturesOf(outputs[name])])
    : [];
  byId("maps").replaceChildren(...layers.flat());
}

/** Answers for the latest drawing until the worker ends, so a slow backend skips those that it cannot keep up with. */
async function keepAnswering(call: Caller<Classifier>): Promise<never> {
  for (;;) {
    const changed = new Promise<void>((resolve) => {
      onChange = resolve;
    });
    showAnswer(await call((classifier) => classifier.classify(pad.drawing)));
    await call(() => changed);
  }
}

async function useBackend(backend: string): Promise<void> {
  session.abort();
  session = new AbortController();
  const { signal } = session;
  showError("");
  setHidden(byId("retry"), true, choice);
  showAnswer(undefined);
  byId("timing").textContent = `Loading ${backend}…`;
  try {
    const call = connect<Classifier>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }), signal);
    const { isEmulated, milliseconds } = await call((classifier) => classifier.load(backend, Object.keys(LAYERS)));
    const run = formatTime(await call((classifier) => classifier.time()));
    const label = isEmulated ? `${backend}, which this browser emulates` : backend;
    byId("timing").textContent = `On ${label}, loading took ${formatTime(milliseconds)} and a run takes ${run}.`;
    await keepAnswering(call);
  } catch (error) {
    if (signal.aborted) return;
    showAnswer(undefined);
    byId("timing").textContent = "No model is loaded.";
    byId("retry").hidden = false;
    showError(`${backend} cannot run here. ${messageOf(error)}`);
  }
}

// The address keeps the choice. A browser would restore the selector by itself, but without telling the page.
const address = new URL(location.href);
choice.append(...BACKENDS.map((name) => new Option(name)));
choice.value = BACKENDS.find((name) => name === address.searchParams.get("backend")) ?? BACKENDS[0];
choice.addEventListener("change", () => {
  address.searchParams.set("backend", choice.value);
  history.replaceState(null, "", address);
  useBackend(choice.value);
});
byId("retry").addEventListener("click", () => useBackend(choice.value));
byId("clear").addEventListener("click", () => pad.clear());
useBackend(choice.value);
