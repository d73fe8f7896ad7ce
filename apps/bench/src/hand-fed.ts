import { loadModel, type Tensor } from "sardonyx";
import { InferenceSession, Tensor as OrtTensor } from "sardonyx/onnxruntime";
import { formatRatio, formatSummary, type Report, table } from "./report.ts";
import { interleave } from "./rounds.ts";
import { pairedRatio, summarize } from "./statistics.ts";

export interface HandFedSettings {
  readonly backend: string;
  readonly prompt: number;
  readonly rounds: number;
}

/** Runs the model on more tokens, with the cache of all those before. */
type Decode = (tokens: Record<string, Tensor>) => Promise<void>;

const TOKENS_IN_A_ROUND = 8;
const config = { threads: 1 };

const presentOf = (past: string): string => past.replace("past_key_values", "present");

function tokensAt(start: number, count: number): Record<string, Tensor> {
  const row = (length: number, at: (i: number) => number): Tensor => ({
    dtype: "int64",
    dims: [1, length],
    data: BigInt64Array.from({ length }, (_, i) => BigInt(at(i))),
  });
  const positions = row(count, (i) => start + i);
  return { input_ids: positions, position_ids: positions, attention_mask: row(start + count, () => 1) };
}

async function withFeedback(path: string, backend: string): Promise<Decode> {
  const inputs = [{ name: "past_key_values.*", feedback: "present.*" }];
  const model = await loadModel(path, { backend, config, inputs, outputs: ["logits"] });
  return async (tokens) => void (await model.infer(tokens));
}

/** With `isRead`, each cache is looked at before it is fed back, and so is copied both ways. */
async function byHand(path: string, backend: string, isRead: boolean): Promise<Decode> {
  const session = await InferenceSession.create(path, { executionProviders: [{ name: backend, ...config }] });
  const feeds: Record<string, OrtTensor> = {};
  for (const input of session.inputMetadata) {
    if (!input.isTensor || presentOf(input.name) === input.name) continue;
    const dims = input.shape.map((dim, axis) => (typeof dim === "number" ? dim : Number(axis === 0)));
    feeds[input.name] = new OrtTensor("float32", [], dims);
  }
  const pasts = Object.keys(feeds);
  return async (tokens) => {
    for (const [name, { data, dims }] of Object.entries(tokens))
      feeds[name] = new OrtTensor(data as BigInt64Array, dims);
    const outputs = await session.run(feeds);
    for (const past of pasts) feeds[past] = outputs[presentOf(past)];
    if (isRead) await Promise.all(pasts.map((past) => feeds[past].getData()));
  };
}

/** What a token costs when its cache is fed back through `sardonyx/onnxruntime`, against `feedback`. */
export async function handFed(path: string, { backend, prompt, rounds }: HandFedSettings): Promise<Report> {
  const contenders = {
    feedback: await withFeedback(path, backend),
    "fed back by hand": await byHand(path, backend, false),
    "read, and fed back by hand": await byHand(path, backend, true),
  };
  const turns = [];
  for (const decode of Object.values(contenders)) {
    await decode(tokensAt(0, prompt));
    let length = prompt;
    const turn = async (): Promise<number> => {
      const start = performance.now();
      for (let i = 0; i < TOKENS_IN_A_ROUND; i++) await decode(tokensAt(length++, 1));
      return (performance.now() - start) / TOKENS_IN_A_ROUND;
    };
    await turn();
    turns.push(turn);
  }
  const samples = await interleave(turns, rounds);
  const results = Object.keys(contenders).map((name, i) => ({ name, milliseconds: samples[i] }));
  const rows = results.map(({ name, milliseconds }) => [
    name,
    formatSummary(summarize(milliseconds)),
    formatRatio(pairedRatio(milliseconds, samples[0])),
  ]);
  return { text: table(["Cache", "ms a token", "Cost"], rows), results };
}
