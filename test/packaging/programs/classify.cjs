const { loadModel } = require("sardonyx");
const { digitsModel, sampleDigit } = require("sardonyx/digits");

const [backend, worker = "false"] = process.argv.slice(2);
loadModel(digitsModel, { backend, worker: JSON.parse(worker) }).then(async (model) => {
  const { data } = (await model.infer({ image: sampleDigit })).probabilities;
  console.log(data.indexOf(Math.max(...data)));
});
