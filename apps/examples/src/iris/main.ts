// A scikit-learn pipeline, as skl2onnx exports it: labels are strings, and probabilities are a Map for each row.
import { program } from "commander";
import { loadModel, type Tensor } from "sardonyx";

interface Prediction {
  output_label: Tensor<string[]>;
  output_probability: Map<string, number>[];
}

program
  .description("Names the species of irises.")
  .argument("[flowers...]", "each is sepal length, sepal width, petal length, petal width, in cm", [
    "5.0,3.4,1.5,0.3",
    "6.1,2.9,4.9,1.7",
  ])
  .option("--backend <name>", "the backend to run on", "auto")
  .parse();
const flowers: string[] = program.processedArgs[0];

const measurements = flowers.map((flower) => flower.split(",").map(Number.parseFloat));
const unreadable = flowers.find((_, row) => !measurements[row].every(Number.isFinite));
if (unreadable !== undefined) program.error(`"${unreadable}" is not a list of numbers, such as 5.0,3.4,1.5,0.3.`);

const model = await loadModel(new URL("model.onnx", import.meta.url), { backend: program.opts().backend });
const { output_label: labels, output_probability: probabilities } = await model.infer<Prediction>({ measurements });
await model.dispose();

for (const [row, label] of labels.data.entries()) {
  const odds = Array.from(probabilities[row], ([species, share]) => `${species} ${(100 * share).toFixed(1)}%`);
  console.log(`${flowers[row]} is ${label} (${odds.join(", ")})`);
}
