const { loadModel } = require("sardonyx");
const { digitsModel, sampleDigit } = require("sardonyx/digits");

loadModel(digitsModel, { backend: process.argv[2] }).then(async (model) => {
  const { data } = (await model.infer({ image: sampleDigit })).probabilities;
  console.log(data.indexOf(Math.max(...data)));
});
