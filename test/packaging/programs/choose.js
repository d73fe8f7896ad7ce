import { listBackends, loadModel } from "sardonyx";
import { digitsModel, sampleDigit } from "sardonyx/digits";

async function main() {
  const { reason } = (await listBackends()).find(({ name }) => name === "jit-native");
  // A batch that is large enough for threads.
  const model = await loadModel(digitsModel, { config: { threads: 2 }, dims: { batch: 512 } });
  const image = Float32Array.from({ length: 512 * 784 }, (_, i) => sampleDigit.data[i % 784]);
  const last = (await model.infer({ image })).probabilities.data.slice(-10);
  const remarks = model.placement.flatMap((each) => each.reason?.match(/one thread.*/) ?? []);
  console.log(JSON.stringify({ backend: model.backend, digit: last.indexOf(Math.max(...last)), reason, remarks }));
}

main();
