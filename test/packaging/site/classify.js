import { loadModel } from "sardonyx";
import { digitsModel, sampleDigit } from "sardonyx/digits";

export async function classify(backend, worker) {
  const model = await loadModel(digitsModel, { backend, worker });
  const { data } = (await model.infer({ image: sampleDigit })).probabilities;
  return data.indexOf(Math.max(...data));
}
