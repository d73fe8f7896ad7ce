import { loadModel } from "sardonyx";
import { digitsModel, sampleDigit } from "sardonyx/digits";

const model = await loadModel(digitsModel, { backend: process.argv[2] });
const { data } = (await model.infer({ image: sampleDigit })).probabilities;
console.log(data.indexOf(Math.max(...data)));
