import { loadModel, type Model, type Tensor, tensorFromImage } from "sardonyx";
import { digitsModel, sampleDigit } from "sardonyx/digits";
import { BACKENDS } from "./backends.ts";
import { timeRuns } from "./timing.ts";
import { byId, element, formatTime, inTurn, showBars } from "./view.ts";

/** Inner values of the graph, which a model gives as readily as its outputs. */
const LAYERS = { relu1: "First layer: edges", relu2: "Second layer: strokes", relu3: "Third layer: parts of digits" };

const pad = byId<HTMLCanvasElement>("pad");
const pen = pad.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
Object.assign(pen, { lineWidth: 24, lineCap: "round", lineJoin: "round", strokeStyle: "#fff" });
const choice = byId<HTMLSelectElement>("backend");
choice.append(...BACKENDS.map((name) => new Option(name)));
let model: Model | undefined;

/** A picture of one square plane, with its largest value as white. */
function pictureOf(plane: Float32Array): HTMLCanvasElement {
  const side = Math.sqrt(plane.length);
  const scale = 255 / (Math.max(...plane) || 1);
  const pixels = Uint8ClampedArray.from({ length: 4 * plane.length }, (_, i) =>
    i % 4 === 3 ? 255 : scale * plane[i >> 2],
  );
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side, className: "map" });
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, side), 0, 0);
  return canvas;
}

function picturesOf({ dims: [, channels, height, width], data }: Tensor<Float32Array>): HTMLCanvasElement[] {
  return Array.from({ length: channels }, (_, i) =>
    pictureOf(data.subarray(i * height * width, (i + 1) * height * width)),
  );
}

async function classify(): Promise<void> {
  if (model === undefined) return;
  const image = tensorFromImage(pen.getImageData(0, 0, pad.width, pad.height), { size: 28, channels: "GRAY" });
  const outputs = await model.infer<Record<string, Tensor<Float32Array>>>({ image });
  const shares = [...outputs.probabilities.data];
  const isBlank = (image.data as Float32Array).every((pixel) => pixel === 0);
  byId("answer").textContent = isBlank ? "nothing yet" : `${shares.indexOf(Math.max(...shares))}`;
  showBars(
    "probabilities",
    shares.map((share, digit) => [`${digit}`, isBlank ? 0 : share]),
    (share) => `${(100 * share).toFixed(1)}%`,
    1,
  );
  byId("maps").replaceChildren(
    ...Object.entries(LAYERS).flatMap(([name, title]) => [element("h2", title), ...picturesOf(outputs[name])]),
  );
}

async function switchBackend(): Promise<void> {
  await model?.dispose();
  model = undefined;
  byId("timing").textContent = "";
  const start = performance.now();
  const outputs = ["probabilities", ...Object.keys(LAYERS)];
  model = await loadModel(digitsModel, { backend: choice.value, dims: { batch: 1 }, outputs });
  const built = formatTime(performance.now() - start);
  await classify();
  byId("timing").textContent =
    `On ${model.backend}, the build took ${built} and a run takes ${formatTime(await timeRuns(model, 150))}.`;
}

/** A slow backend skips the drawings that it could not keep up with. */
let isWaiting = false;
function refresh(): void {
  if (isWaiting) return;
  isWaiting = true;
  inTurn(() => {
    isWaiting = false;
    return classify();
  });
}

function drawTo({ offsetX, offsetY }: PointerEvent): void {
  const zoom = pad.width / pad.clientWidth;
  pen.lineTo(zoom * offsetX, zoom * offsetY);
  pen.stroke();
  refresh();
}

pad.addEventListener("pointerdown", (event) => {
  pad.setPointerCapture(event.pointerId);
  pen.beginPath();
  drawTo(event);
});
pad.addEventListener("pointermove", (event) => pad.hasPointerCapture(event.pointerId) && drawTo(event));
byId("clear").addEventListener("click", () => {
  pen.fillRect(0, 0, pad.width, pad.height);
  refresh();
});
choice.addEventListener("change", () => inTurn(switchBackend));

pen.drawImage(pictureOf(sampleDigit.data), 0, 0, pad.width, pad.height);
inTurn(switchBackend);
