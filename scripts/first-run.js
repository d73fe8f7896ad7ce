// What `npm start` runs: classifies a digit on each backend, through the built package.
import { listBackends, loadModel } from "sardonyx";
import { digitsModel, sampleDigit } from "sardonyx/digits";

const SHADES = " .:*#";
const TIMED_RUNS = 21;

function draw({ dims: [, , height, width], data }) {
  const shade = (pixel) => SHADES[Math.round(pixel * (SHADES.length - 1))];
  // Every other row, because a character is twice as tall as it is wide.
  const rows = Array.from({ length: height / 2 }, (_, row) => data.subarray(2 * row * width, (2 * row + 1) * width));
  return rows.map((pixels) => Array.from(pixels, shade).join("").trimEnd()).join("\n");
}

async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { result, milliseconds: performance.now() - start };
}

async function classify(backend) {
  const { result: model, milliseconds: load } = await timed(() =>
    loadModel(digitsModel, { backend, dims: { batch: 1 } }),
  );
  const runs = [];
  while (runs.length < TIMED_RUNS) runs.push(await timed(() => model.infer({ image: sampleDigit })));
  await model.dispose();
  const { result, milliseconds } = runs.sort((a, b) => a.milliseconds - b.milliseconds)[TIMED_RUNS >> 1];
  const probabilities = [...result.probabilities.data];
  const best = Math.max(...probabilities);
  const answer = `${probabilities.indexOf(best)} (${(100 * best).toFixed(1)}%)`;
  return `${answer}  ${milliseconds.toFixed(3).padStart(7)} ms a run, after ${load.toFixed(0)} ms to load`;
}

console.log(draw(sampleDigit));
for (const { name, available, reason } of await listBackends()) {
  // `composite` runs nothing by itself: it needs a list of other backends.
  if (name !== "composite") console.log(name.padEnd(12), available ? await classify(name) : `not available: ${reason}`);
}
