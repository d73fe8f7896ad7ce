import { loadModel, type ModelData, makeModelDataFromONNX, type ValueDescription } from "sardonyx";
import { digitsModel } from "sardonyx/digits";
import { BACKENDS } from "./backends.ts";
import { timeRuns } from "./timing.ts";
import { byId, element, formatTime, inTurn, showBars } from "./view.ts";

/** `reference` would hold the page for minutes on a large model. */
const RACERS = BACKENDS.filter((name) => name !== "reference");

let data: ModelData;

function rowsOf(role: string, values: readonly ValueDescription[]): HTMLElement[] {
  return values.map(({ name, type, dtype, dims }) => {
    const shape = dtype && dims ? `${dtype}[${dims.map((dim) => dim ?? "?").join(", ")}]` : type;
    return element("tr", ...[role, name, shape].map((text) => element("td", text)));
  });
}

function show(name: string): void {
  const counts = new Map<string, number>();
  for (const { op } of data.graph.nodes) counts.set(op, (counts.get(op) ?? 0) + 1);
  const parameters = data.graph.weights.reduce((sum, { constant }) => sum + (constant?.elementCount ?? 0), 0);
  byId("name").textContent = `${name}: ${parameters.toLocaleString("en")} parameters`;
  byId("signature").replaceChildren(...rowsOf("input", data.inputs), ...rowsOf("output", data.outputs));
  showBars(
    "operators",
    [...counts].sort((a, b) => b[1] - a[1]),
    String,
  );
  for (const id of ["times", "refusals"]) byId(id).replaceChildren();
}

async function open(files: readonly File[]): Promise<void> {
  const file = files.find(({ name }) => /\.onnx$/i.test(name)) ?? files[0];
  if (file === undefined) return;
  data = await makeModelDataFromONNX(file, { externalData: new Map(files.map((each) => [each.name, each])) });
  show(file.name);
}

/** Inputs with fixed dims start as zeros, which will do for timing. */
async function race(): Promise<void> {
  const size = byId<HTMLInputElement>("size").valueAsNumber;
  const inputs = data.inputs.map(({ name, dims }) => ({
    name,
    dims: dims?.map((dim) => (typeof dim === "number" ? dim : size)),
  }));
  const times: [string, number][] = [];
  for (const id of ["times", "refusals"]) byId(id).replaceChildren();
  for (const backend of RACERS) {
    try {
      const model = await loadModel(data, { backend, inputs });
      times.push([backend, await timeRuns(model, 500).finally(() => model.dispose())]);
      showBars(
        "times",
        times.toSorted((a, b) => a[1] - b[1]),
        formatTime,
      );
    } catch (error) {
      byId("refusals").append(element("p", `${backend}: ${(error as Error).message}`));
    }
    // Lets the page paint.
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

function openInTurn(list: FileList | null | undefined): void {
  const files = Array.from(list ?? []);
  inTurn(() => open(files));
}

const picker = byId<HTMLInputElement>("file");
picker.addEventListener("change", () => openInTurn(picker.files));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openInTurn(event.dataTransfer?.files);
});
const button = byId<HTMLButtonElement>("race");
button.addEventListener("click", async () => {
  button.disabled = true;
  await inTurn(race);
  button.disabled = false;
});

inTurn(() => open([new File([digitsModel.slice()], "digits.onnx")]));
