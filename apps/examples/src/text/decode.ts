// Greedy decoding. The key-value cache is the model's state, so each step feeds one token and reads one row of scores.
import { program } from "commander";
import { type InputProfile, loadModel, makeModelDataFromONNX, type Tensor } from "sardonyx";
import { wholeNumber } from "../arguments.ts";
import { fileIn, jsonIn, tokenizerIn } from "./files.ts";

const SMOLLM2 = "https://huggingface.co/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main";

program
  .description("Continues a text with a decoder that Optimum exported with its key-value cache.")
  .argument("[prompt]", "the text to continue", "The three primary colours are")
  .option("--model <folder>", "the path or URL of the model's folder", SMOLLM2)
  .option("--file <name>", "the ONNX file in that folder", "onnx/model.onnx")
  .option("--tokens <count>", "the most tokens to add", wholeNumber(1), 32)
  .option("--ids", "print the new tokens' numbers in place of the text")
  .option("--backend <name>", "the backend to run on", "auto")
  .parse();
const [prompt]: string[] = program.processedArgs;
const options = program.opts<{ model: string; file: string; tokens: number; ids?: true; backend: string }>();

const tokenizer = await tokenizerIn(options.model);
const config = await jsonIn<{ eos_token_id: number | number[] }>(options.model, "config.json");
const endTokens = [config.eos_token_id].flat();
const { ids } = tokenizer.encode(prompt);
const promptLength = ids.length;
if (promptLength === 0) program.error("The prompt is empty.");

// Each layer's keys and values are [batch, heads, length, size]. They start with a length of 0.
const data = await makeModelDataFromONNX(await fileIn(options.model, options.file));
const cache = data.inputs
  .filter(({ name }) => name.startsWith("past_key_values."))
  .map(({ name, dims }): InputProfile => {
    const [, heads, , size] = dims as number[];
    const initial = { dims: [1, heads, 0, size], data: [] };
    return { name, initial, feedback: name.replace("past_key_values", "present") };
  });
if (cache.length === 0) program.error(`${options.file} has no inputs named past_key_values.*, and so no cache.`);
const model = await loadModel(data, { backend: options.backend, inputs: cache, outputs: ["logits"] });
const takesPositions = data.inputs.some(({ name }) => name === "position_ids");

function likeliestNext({ dims, data }: Tensor<Float32Array>): number {
  const scores = data.subarray(-dims[2]);
  return scores.reduce((best, score, token) => (score > scores[best] ? token : best), 0);
}

let printed = "";
function printNewText(): void {
  // A token can end inside a character, which decodes as U+FFFD until the rest has come.
  const text = tokenizer.decode(ids, { clean_up_tokenization_spaces: false }).replace(/\uFFFD+$/, "");
  process.stdout.write(text.slice(printed.length));
  printed = text;
}

for (let cached = 0; ids.length < promptLength + options.tokens; ) {
  if (!options.ids) printNewText();
  const fresh = ids.slice(cached);
  const { logits } = await model.infer<{ logits: Tensor<Float32Array> }>({
    input_ids: [fresh],
    attention_mask: [ids.map(() => 1)],
    ...(takesPositions && { position_ids: [fresh.map((_, i) => cached + i)] }),
  });
  cached = ids.length;
  const next = likeliestNext(logits);
  if (endTokens.includes(next)) break;
  ids.push(next);
}
if (!options.ids) printNewText();
console.log(options.ids ? ids.slice(promptLength).join(" ") : "");
await model.dispose();
