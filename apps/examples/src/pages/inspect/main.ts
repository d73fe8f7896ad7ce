import { digitsModel } from "sardonyx/digits";
import { messageOf, plural, quoteAll } from "../format.ts";
import { byId, setHidden, showError } from "../view.ts";
import { Fields } from "./fields.ts";
import { type Dropped, filesOf, isModel, type ModelFiles, weightsAmong, weightsBeside } from "./files.ts";
import { clearPicture, drawPicture, hasPicture } from "./picture.ts";
import { clearRace, race } from "./race.ts";
import { showSummary } from "./summary.ts";
import { runTask, type Task } from "./task.ts";
import type { Summary } from "./worker.ts";

interface Opened extends ModelFiles {
  readonly summary: Summary;
  readonly fields: Fields;
}

/** A larger graph takes long to lay out, and is drawn on request. */
const MOST_NODES_DRAWN_UNASKED = 2000;

const chooser = byId("choose-files");
const choice = byId<HTMLSelectElement>("models");
let opened: Opened | undefined;
let opening: Promise<unknown>;

const missingFrom = ({ summary, weights }: Opened): string[] =>
  summary.weightFiles.filter((name) => !weights.has(name));

function requestFor(model: Opened | undefined): string {
  const missing = model ? missingFrom(model) : [];
  if (model === undefined || missing.length === 0) return "";
  const named =
    quoteAll(missing.slice(0, 3)) + (missing.length > 3 ? ` and ${plural(missing.length - 3, "more file")}` : "");
  return `“${model.model.path}” keeps its weights in ${named}. To race it, drop or choose ${missing.length > 1 ? "those files" : "that file"}.`;
}

function show(model: Opened | undefined): void {
  opened = model;
  if (model) showSummary(model.model.path, model.summary);
  setHidden(byId("model"), model === undefined, chooser);
  byId("request").textContent = requestFor(model);
}

async function summarize(files: ModelFiles, checksWeights: boolean, { report, inWorker }: Task): Promise<Summary> {
  report(`Reading ${checksWeights ? "the weights of " : ""}${files.model.path}`);
  return inWorker((inspector) => inspector.summarize(files, checksWeights)).catch((error) => {
    throw new Error(`“${files.model.path}” could not be read. ${messageOf(error)}`);
  });
}

/** The weights are taken only if they fit, so the page goes on asking for one that does not. */
async function addWeights(model: Opened, found: ReadonlyMap<string, File>, task: Task): Promise<void> {
  const fuller = { ...model, weights: new Map([...model.weights, ...found]) };
  const files = { model: model.model, weights: fuller.weights };
  clearRace();
  show(missingFrom(fuller).length > 0 ? fuller : { ...fuller, summary: await summarize(files, true, task) });
}

const draw = ({ model, weights }: Opened): Promise<boolean> => runTask((task) => drawPicture({ model, weights }, task));

/** Runs a task, and then draws the graph, unless that is done already or the task did not end well. */
async function runThenDraw(work: (task: Task) => Promise<void>): Promise<void> {
  if (!(await runTask(work)) || opened === undefined || hasPicture()) return;
  const { nodes, operators } = opened.summary;
  if (nodes - (operators.get("Constant") ?? 0) <= MOST_NODES_DRAWN_UNASKED) draw(opened);
}

function open(model: Dropped, dropped: readonly Dropped[]): void {
  showError("");
  show(undefined);
  opening = runThenDraw(async (task) => {
    const files = { model, weights: new Map() };
    const summary = await summarize(files, false, task);
    const fresh = { ...files, summary, fields: new Fields(summary) };
    clearRace();
    clearPicture();
    show(fresh);
    if (summary.fault) showError(`No backend can run “${model.path}”. ${summary.fault}`);
    const found = weightsBeside(model, summary.weightFiles, dropped);
    if (found.size > 0) await addWeights(fresh, found, task);
  });
}

function openAmong(dropped: readonly Dropped[]): void {
  const models = dropped.filter(isModel);
  choice.replaceChildren(...models.map(({ path }) => Object.assign(new Option(), { text: path })));
  choice.onchange = () => open(models[choice.selectedIndex], dropped);
  setHidden(byId("choice"), models.length < 2, chooser);
  if (models.length > 0 || dropped.length === 1) open(models[0] ?? dropped[0], dropped);
  else {
    show(undefined);
    runTask(() =>
      Promise.reject(
        new Error(`None of these ${dropped.length} files is named *.onnx. The first is “${dropped[0].path}”.`),
      ),
    );
  }
}

async function take(dropped: readonly Dropped[]): Promise<void> {
  if (dropped.length === 0) return showError("That holds no file. Drop an ONNX file, or a folder with one in it.");
  // Weights may come while their model is still being read.
  if (!dropped.some(isModel)) await opening;
  const model = opened;
  if (model === undefined || dropped.some(isModel)) return openAmong(dropped);
  const found = weightsAmong(model.summary.weightFiles, dropped);
  if (found.size > 0) {
    showError("");
    opening = runThenDraw((task) => addWeights(model, found, task));
  } else if (missingFrom(model).length > 0)
    showError(`“${dropped[0].path}” is not a file that “${model.model.path}” names.`);
  else openAmong(dropped);
}

async function startRace(): Promise<void> {
  await opening;
  if (opened === undefined) return;
  const { model, weights, fields } = opened;
  if (missingFrom(opened).length > 0)
    throw new Error(`The race cannot start without ${quoteAll(missingFrom(opened).slice(0, 1))}.`);
  const settings = fields.read();
  showError("");
  clearRace();
  await runThenDraw((task) => race({ model, weights }, settings, task));
}

const takeFilesOf = (event: Event): Promise<void> =>
  filesOf(event).then(take, (error) => showError(`The files could not be listed. ${messageOf(error)}`));

for (const [button, id] of [
  [chooser, "file"],
  [byId("choose-folder"), "folder"],
] as const) {
  const picker = byId<HTMLInputElement>(id);
  button.addEventListener("click", () => picker.click());
  picker.addEventListener("change", async (event) => {
    await takeFilesOf(event);
    // Or the same file, chosen again, would be no change.
    picker.value = "";
  });
}
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  takeFilesOf(event);
});
byId("settings").addEventListener("submit", (event) => {
  event.preventDefault();
  startRace().catch((error) => showError(messageOf(error)));
});
byId("draw").addEventListener("click", () => opened && draw(opened));

openAmong([{ file: new File([digitsModel.slice()], "digits.onnx"), path: "digits.onnx" }]);
