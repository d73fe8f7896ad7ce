// Ranks sentences by how close they are in meaning to the first.
import { program } from "commander";
import { loadModel, type Tensor } from "sardonyx";
import { fileIn, jsonIn, tokenizerIn } from "./files.ts";

const MINILM = "https://huggingface.co/Xenova/all-MiniLM-L6-v2/resolve/main";
const SENTENCES = [
  "A cat sleeps on the sofa.",
  "Interest rates rose again in March.",
  "The kitten is napping on a couch.",
  "A dog runs across the park.",
];

program
  .description("Compares the first sentence with each of the others.")
  .argument("[sentences...]", "two or more", SENTENCES)
  .option("--model <folder>", "the path or URL of the model's folder", MINILM)
  .option("--file <name>", "the ONNX file in that folder", "onnx/model.onnx")
  .option("--backend <name>", "the backend to run on", "auto")
  .parse();
const [query, ...others]: string[] = program.processedArgs[0];
const options = program.opts<{ model: string; file: string; backend: string }>();
if (others.length === 0) program.error("Give two or more sentences, each in quotes.");

const tokenizer = await tokenizerIn(options.model);
const { max_position_embeddings: most } = await jsonIn<{ max_position_embeddings: number }>(
  options.model,
  "config.json",
);
const model = await loadModel(await fileIn(options.model, options.file), { backend: options.backend });

/** The mean of the tokens' vectors, scaled to a length of 1. */
async function embed(sentence: string): Promise<Float32Array> {
  const { ids } = tokenizer.encode(sentence);
  if (ids.length > most) program.error(`A sentence has ${ids.length} tokens, and the model takes at most ${most}.`);
  const { last_hidden_state: tokens } = await model.infer<{ last_hidden_state: Tensor<Float32Array> }>({
    input_ids: [ids],
    attention_mask: [ids.map(() => 1)],
    token_type_ids: [ids.map(() => 0)],
  });
  const sum = new Float32Array(tokens.dims[2]);
  for (const [i, value] of tokens.data.entries()) sum[i % sum.length] += value;
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}

const [target, ...embeddings] = await Promise.all([query, ...others].map(embed));
await model.dispose();

const ranking = embeddings
  .map((embedding, i) => ({ sentence: others[i], cosine: embedding.reduce((dot, x, k) => dot + x * target[k], 0) }))
  .sort((a, b) => b.cosine - a.cosine);
console.log(query);
for (const { sentence, cosine } of ranking) console.log(`${cosine.toFixed(3).padStart(6)}  ${sentence}`);
