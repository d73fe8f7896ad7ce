import "@sardonyx/backend-jit";
import "@sardonyx/backend-jit-native";
import { loadModel, type Tensor } from "@sardonyx/core";
import { InferenceSession, Tensor as OrtTensor } from "@sardonyx/onnxruntime";
import { formatRatio, formatSummary, type Report, table } from "./report.ts";
import { interleave } from "./rounds.ts";
import { pairedRatio, summarize } from "./statistics.ts";

export interface HandFedSettings {
  readonly backends: readonly string[];
  readonly prompt: number;
  readonly rounds: number;
}

interface Decoder {
  /** Runs the model on more tokens, with the cache of all those before. */
  decode(tokens: Record<string, Tensor>): Promise<unknown>;
  close(): Promise<void>;
}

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

async function withFeedback(path: string, backend: string): Promise<Decoder> {
  const inputs = [{ name: "past_key_values.*", feedback: "present.*" }];
  const model = await loadModel(path, { backend, config, inputs, outputs: ["logits"] });
  return { decode: (tokens) => model.infer(tokens), close: () => model.dispose() };
}

/** With `isRead`, each cache is looked at before it is fed back, and so is copied both ways. */
async function byHand(path: string, backend: string, isRead: boolean): Promise<Decoder> {
  const session = await InferenceSession.create(path, { executionProviders: [{ name: backend, ...config }] });
  const feeds: Record<string, OrtTensor> = {};
  for (const input of session.inputMetadata) {
    if (!input.isTensor || presentOf(input.name) === input.name) continue;
    const dims = input.shape.map((dim, axis) => (typeof dim === "number" ? dim : Number(axis === 0)));
    feeds[input.name] = new OrtTensor("float32", [], dims);
  }
  const pasts = Object.keys(feeds);
  async function decode(tokens: Record<string, Tensor>): Promise<void> {
    for (const [name, { data, dims }] of Object.entries(tokens))
      feeds[name] = new OrtTensor(data as BigInt64Array, dims);
    const outputs = await session.run(feeds);
    for (const past of pasts) feeds[past] = outputs[presentOf(past)];
    if (isRead) await Promise.all(pasts.map((past) => feeds[past].getData()));
  }
  return { decode, close: () => session.release() };
}

const WAYS: Readonly<Record<string, (path: string, backend: string) => Promise<Decoder>>> = {
  feedback: withFeedback,
  "fed back by hand": (path, backend) => byHand(path, backend, false),
  "read, and fed back by hand": (path, backend) => byHand(path, backend, true),
};

/** For each way, the milliseconds that a token takes in each round. */
async function measure(path: string, backend: string, { prompt, rounds }: HandFedSettings): Promise<number[][]> {
  const decoders: Decoder[] = [];
  const turns = [];
  for (const open of Object.values(WAYS)) {
    const decoder = await open(path, backend);
    decoders.push(decoder);
    await decoder.decode(tokensAt(0, prompt));
    let length = prompt;
    const turn = async (): Promise<number> => {
      const start = performance.now();
      for (let i = 0; i < TOKENS_IN_A_ROUND; i++) await decoder.decode(tokensAt(length++, 1));
      return (performance.now() - start) / TOKENS_IN_A_ROUND;
    };
    await turn();
    turns.push(turn);
  }
  const samples = await interleave(turns, rounds);
  for (const decoder of decoders) await decoder.close();
  return samples;
}

/** What a token costs when its cache is fed back through `sardonyx/onnxruntime`, against `feedback`. */
export async function handFed(path: string, settings: HandFedSettings): Promise<Report> {
  const results = [];
  for (const backend of settings.backends) {
    const samples = await measure(path, backend, settings);
    const ways = Object.keys(WAYS).map((name, i) => ({ name, milliseconds: samples[i] }));
    results.push({ backend, ways });
  }
  const rows = results.flatMap(({ backend, ways }) =>
    ways.map(({ name, milliseconds }) => [
      backend,
      name,
      formatSummary(summarize(milliseconds)),
      formatRatio(pairedRatio(milliseconds, ways[0].milliseconds)),
    ]),
  );
  return { text: table(["Backend", "Cache", "ms a token", "Cost"], rows), results };
}
