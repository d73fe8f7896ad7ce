import { loadModel } from "sardonyx";
import { digitsModel, sampleDigit } from "sardonyx/digits";

const [backend, worker = "false"] = process.argv.slice(2);
const model = await loadModel(digitsModel, { backend, worker: JSON.parse(worker) });
const { data } = (await model.infer({ image: sampleDigit })).probabilities;
console.log(data.indexOf(Math.max(...data)));
