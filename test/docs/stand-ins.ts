// Small files with the names and dims of those that the pages load, and with answers that can be worked out.
import { PNG } from "pngjs";
import { buildGraph, makeModelData } from "sardonyx";
import { digitsModel } from "sardonyx/digits";
import wavefile from "wavefile";
import { dataOf } from "../../packages/core/test/support/models.ts";

const modelOf = (build) => makeModelData(buildGraph(build)).toONNX();

function plainPicture(colour: number[]) {
  const picture = new PNG({ width: 8, height: 6 });
  return PNG.sync.write(Object.assign(picture, { data: picture.data.map((_, i) => colour[i % 4]) }));
}

/** Two seconds in stereo at 8 kHz. The first channel is loud for 16 frames of 32 ms, from the 16th. */
function recording() {
  const first = Array.from({ length: 16_000 }, (_, i) => (i >> 12 === 1 ? 30_000 : 0));
  const wav = new wavefile.WaveFile();
  wav.fromScratch(2, 8000, "16", [first, first.map(() => 30_000)]);
  return wav.toBuffer();
}

const MARKERS = ["<|im_start|>", "<|im_end|>"];
const WORDS = [...MARKERS, "?", "one", "two", "three", "four", "five"];

/** Says back the last number that it has heard, and the next, and so on, and ends its turn after "five". */
function counter(g) {
  const [ids, positions, mask] = ["input_ids", "position_ids", "attention_mask"].map((name) =>
    g.input(name, "int64", ["batch", `${name}_length`]),
  );
  const past = g.input("past_key_values.0.key", "float32", ["batch", 1, "past", 1]);
  const present = g.concat([past, g.reshape(g.cast(ids, { to: "float32" }), [1, 1, -1, 1])], { axis: 2 });
  // The next token is read from the cache, at a place that needs the positions and the mask to be right.
  const heard = g.cast(g.reshape(present, [-1]), { to: "int64" });
  const total = (reduce, value) => g[reduce](value, undefined, { keepdims: 0 });
  const last = g.gather(heard, total("reduceMax", positions));
  const asked = g.gather(heard, g.max([g.sub(total("reduceSum", mask), 4), 0]));
  const following = g.where(g.equal(last, WORDS.length - 1), g.constant(1, { dtype: "int64" }), g.add(last, 1));
  const next = g.where(g.equal(last, WORDS.indexOf("?")), asked, following);
  return {
    logits: g.reshape(g.cast(g.equal(next, [...WORDS.keys()]), { to: "float32" }), [1, 1, -1]),
    "present.0.key": present,
  };
}

const tokenizer = {
  added_tokens: MARKERS.map((content, id) => ({ id, content, special: true, normalized: false })),
  normalizer: null,
  pre_tokenizer: { type: "BertPreTokenizer" },
  post_processor: null,
  decoder: { type: "WordPiece", prefix: "##" },
  model: {
    type: "WordPiece",
    vocab: Object.fromEntries(WORDS.map((word, id) => [word, id])),
    unk_token: "?",
    continuing_subword_prefix: "##",
  },
};

export const FILES = {
  "model.onnx": digitsModel,
  "decoder.onnx": dataOf({
    inputs: Object.fromEntries(["x", "past_key", "past_value"].map((name) => [name, ["float32", [1, 8, name, 64]]])),
    nodes: [
      ["present_key = Concat(past_key, x)", { axis: 2 }],
      ["present_value = Concat(past_value, x)", { axis: 2 }],
      "logits = Add(present_key, present_value)",
    ],
    outputs: ["logits", "present_key", "present_value"],
  }).toONNX(),

  // Each colour's share of full brightness.
  "squeezenet.onnx": modelOf((g) => ({
    softmaxout_1: g.div(g.globalAveragePool(g.input("data_0", "float16", [1, 3, 224, 224])), 255),
  })),
  "photo.png": plainPicture([51, 204, 102, 255]),
  "labels.json": JSON.stringify({ id2label: { 0: "red", 1: "green", 2: "blue" } }),

  // A frame's mean.
  "silero_vad.onnx": dataOf({
    inputs: { input: ["float32", [1, "samples"]], sr: ["int64", []], state: ["float32", [2, 1, 128]] },
    nodes: ["output = ReduceMean(input)", "stateN = Add(state, output)"],
    outputs: ["output", "stateN"],
  }).toONNX(),
  "speech.wav": recording(),

  "smollm2.onnx": modelOf(counter),
  "tokenizer.json": JSON.stringify(tokenizer),
  "tokenizer_config.json": "{}",
};

/** What each guide prints for these files, given `TYPED` on its standard input. */
export const TYPED = "three\none\n";
export const PRINTED = {
  "docs/guides/classify-a-picture.md": "80% green\n40% blue\n20% red\n",
  "docs/guides/stream-audio.md": "0.51 s: speech\n1.02 s: silence\n",
  "docs/guides/chat.md": "three four five\none two three four five\n",
  "docs/guides/edit-a-graph.md": "3n\n[ 'batch', 288 ]\n3\n",
};
