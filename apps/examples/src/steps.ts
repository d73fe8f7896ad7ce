// The steps that `loadModel` takes, one by one, under the names that Menoh gave them.
import { makeModelBuilder, makeModelDataFromONNX, makeVariableProfileTableBuilder, optimizeModelData } from "sardonyx";
import { digitsModel, sampleDigit } from "sardonyx/digits";

const backend = process.argv[2] ?? "jit";

// 1. Read the model. A path or a URL does as well as these bytes.
const data = await makeModelDataFromONNX(digitsModel);
console.log(`The file has ${data.graph.nodes.length} nodes.`);

// 2. Fix the input's dims and choose the outputs. "features" is an inner value, not an output of the file.
const table = makeVariableProfileTableBuilder()
  .addInputProfile("image", "float32", [1, 1, 28, 28])
  .addOutputProfile("features")
  .addOutputProfile("probabilities")
  .build(data);
for (const name of ["image", "conv1", "features", "probabilities"]) {
  console.log(`${name} is ${table.getDType(name)}[${table.getDims(name)}]`);
}

// 3. Specialise the graph to the table. This step is optional.
optimizeModelData(data, table);

// 4. Build on a backend, with an array of our own as the input's storage.
const pixels = new Float32Array(28 * 28);
const model = await makeModelBuilder(table).attachExternalBuffer("image", pixels).build(data, backend);

// 5. Fill the input, run, and read the outputs. A program would repeat only this step.
pixels.set(sampleDigit.data);
await model.run();
const features = model.readBuffer("features");
const probabilities = model.readBuffer("probabilities");

const best = Math.max(...probabilities);
console.log(`${features.filter((feature) => feature > 0).length} of ${features.length} features are active.`);
console.log(`${model.backend} reads a ${probabilities.indexOf(best)} (${(100 * best).toFixed(1)}%).`);

// 6. Free the backend's memory.
await model.dispose();
