// The real models are large downloads. These have their names and layout, and answers that can be worked out.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "@sardonyx/test-browser";
import { buildGraph, makeModelData } from "sardonyx";
import { expect, onTestFinished, test } from "vitest";
import { run, temporaryFolder } from "./support/example.ts";

const WORDS = ["[UNK]", "one", "two", "three", "four", "five", "six"];

function modelFolder(build, config) {
  const folder = temporaryFolder();
  const vocab = Object.fromEntries(WORDS.map((word, id) => [word, id]));
  const files = {
    "config.json": config,
    "tokenizer_config.json": {},
    "tokenizer.json": {
      added_tokens: [],
      normalizer: null,
      pre_tokenizer: { type: "BertPreTokenizer" },
      post_processor: null,
      decoder: { type: "WordPiece", prefix: "##" },
      model: { type: "WordPiece", vocab, unk_token: "[UNK]", continuing_subword_prefix: "##" },
    },
  };
  for (const [name, json] of Object.entries(files)) writeFileSync(join(folder, name), JSON.stringify(json));
  mkdirSync(join(folder, "onnx"));
  writeFileSync(join(folder, "onnx/model.onnx"), makeModelData(buildGraph(build)).toONNX());
  return folder;
}

const tokens = (g, name) => g.input(name, "int64", ["batch", `${name}_length`]);

test("the decoder keeps its cache, and stops at the end token", async () => {
  // The next token is the sum of all so far, which only the cache knows, plus the mask's length, modulo 7.
  const folder = modelFolder(
    (g) => {
      const fresh = g.reshape(g.cast(tokens(g, "input_ids"), { to: "float32" }), [1, 1, -1, 1]);
      const present = g.concat([g.input("past_key_values.0.key", "float32", ["batch", 1, "past", 1]), fresh], {
        axis: 2,
      });
      const total = (value) => g.reduceSum(g.cast(value, { to: "int64" }), undefined, { keepdims: 0 });
      const next = g.mod(g.add(total(present), total(tokens(g, "attention_mask"))), WORDS.length);
      const logits = g.reshape(g.cast(g.equal(next, [...WORDS.keys()]), { to: "float32" }), [1, 1, -1]);
      return { logits, "present.0.key": present };
    },
    { eos_token_id: 0 },
  );
  expect(await run("decode", ["one two", "--model", folder, "--tokens", "4"])).toEqual(["one two five four two five"]);
  expect(await run("decode", ["one", "--model", folder, "--ids", "--tokens", "3", "--backend", "jit"])).toEqual([
    "2 5 4",
  ]);
  expect(await run("decode", ["one four", "--model", folder])).toEqual(["one four"]);
});

test("similarity downloads its model once, and ranks by cosine", async () => {
  const vectors = [
    [0, 0],
    [1, 0],
    [0, 1],
    [3, 4],
    [-1, 0],
    [0, 0],
    [0, 0],
  ];
  const folder = modelFolder(
    (g) => {
      const ids = g.mul(g.add(tokens(g, "input_ids"), tokens(g, "token_type_ids")), tokens(g, "attention_mask"));
      return { last_hidden_state: g.gather(g.constant(vectors), ids) };
    },
    { max_position_embeddings: 8 },
  );
  const hub = await serve({ folders: { "/": folder } });
  onTestFinished(() => hub.close());
  const env = { DOWNLOADS: temporaryFolder() };
  const rank = () => run("similarity", ["one", "four", "one two", "three", "--model", hub.url], env);
  expect(await rank()).toEqual(["one", " 0.707  one two", " 0.600  three", "-1.000  four"]);
  const downloads = hub.requests.length;
  await rank();
  expect(hub.requests.length).toBe(downloads);
});
