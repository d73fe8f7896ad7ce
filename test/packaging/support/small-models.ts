// Models with seeded weights, and the inputs, outputs and files that the libraries expect of real ones.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildGraph, makeModelData } from "@sardonyx/core";

const [WIDTH, HEADS, HEAD_SIZE, POSITIONS, MELS] = [16, 2, 8, 64, 80];
const WORDS = "the a boat drifts past old stone light house snow falls on river and bread smells best in winter".split(
  " ",
);
const SPECIAL = ["[UNK]", "<|endoftext|>", "<|startoftranscript|>", "<|notimestamps|>"];
const VOCABULARY = [...WORDS, ...SPECIAL];
const idOf = (token) => VOCABULARY.indexOf(token);

let seed = 1;
function weight(g, dims, scale = 1) {
  function next() {
    seed = (seed * 48271) % 2147483647;
    return scale * (seed / 2 ** 30 - 1);
  }
  return g.constant({
    dtype: "float32",
    dims,
    data: Float32Array.from({ length: dims.reduce((a, b) => a * b) }, next),
  });
}

const dense = (g, x, width = WIDTH) => g.matMul(x, weight(g, [x.dims.at(-1), width], 0.5));
const embed = (g, ids, count = VOCABULARY.length) => g.gather(weight(g, [count, WIDTH]), ids);
const normalize = (g, x) => g.layerNormalization(x, Array(WIDTH).fill(1));
const splitHeads = (g, x) => g.transpose(g.reshape(x, [0, 0, HEADS, HEAD_SIZE]), { perm: [0, 2, 1, 3] });
const project = (g, x) => splitHeads(g, dense(g, x));

function attend(g, x, [key, value]) {
  const scores = g.matMul(project(g, x), g.transpose(key, { perm: [0, 1, 3, 2] }));
  const heads = g.transpose(g.matMul(g.softmax(scores, { axis: -1 }), value), { perm: [0, 2, 1, 3] });
  return normalize(g, g.add(x, g.reshape(heads, [0, 0, WIDTH])));
}

const encode = (g, x) => attend(g, x, [project(g, x), project(g, x)]);
const tokens = (g, name, length = "sequence_length") => g.input(name, "int64", ["batch_size", length]);
const pastOf = (g, prefix, length) =>
  ["key", "value"].map((part) =>
    g.input(`past_key_values.${prefix}.${part}`, "float32", ["batch_size", HEADS, length, HEAD_SIZE]),
  );
const presentOf = (prefix, [key, value]) => ({ [`present.${prefix}.key`]: key, [`present.${prefix}.value`]: value });
const append = (g, past, x) => past.map((each) => g.concat([each, project(g, x)], { axis: 2 }));

function bert(g) {
  const x = g.add(embed(g, tokens(g, "input_ids")), embed(g, tokens(g, "attention_mask"), 2));
  return { last_hidden_state: encode(g, x) };
}

function llama(g) {
  let x = g.add(embed(g, tokens(g, "input_ids")), embed(g, tokens(g, "position_ids"), POSITIONS));
  tokens(g, "attention_mask", "total_length");
  const presents = [0, 1].map((layer) => {
    const cache = append(g, pastOf(g, layer, "past_sequence_length"), x);
    x = attend(g, x, cache);
    return presentOf(layer, cache);
  });
  return Object.assign({ logits: dense(g, x, VOCABULARY.length) }, ...presents);
}

function whisperEncoder(g) {
  const features = g.input("input_features", "float32", ["batch_size", MELS, 3000]);
  const frames = g.conv(features, weight(g, [WIDTH, MELS, 50], 0.05), { strides: [50] });
  return { last_hidden_state: encode(g, g.transpose(frames, { perm: [0, 2, 1] })) };
}

/** Two decoders behind an If, as Optimum merges them. The one with a cache gives nothing for the encoder's. */
function whisperDecoder(g) {
  const x = embed(g, tokens(g, "input_ids"));
  const heard = g.input("encoder_hidden_states", "float32", ["batch_size", "frames", WIDTH]);
  const [own, crossed] = [pastOf(g, "0.decoder", "past_length"), pastOf(g, "0.encoder", "past_frames")];
  const nothing = () => g.constant({ dtype: "float32", dims: [0, HEADS, 1, HEAD_SIZE], data: new Float32Array(0) });
  const decode = (cache, cross) => dense(g, attend(g, attend(g, x, cache), cross), VOCABULARY.length);
  const [logits, ...presents] = g.if(
    g.input("use_cache_branch", "bool", [1]),
    () => {
      const cache = append(g, own, x);
      return [decode(cache, crossed), ...cache, nothing(), nothing()];
    },
    () => {
      const [cache, cross] = [x, heard].map((each) => [project(g, each), project(g, each)]);
      return [decode(cache, cross), ...cache, ...cross];
    },
  );
  return { logits, ...presentOf("0.decoder", presents), ...presentOf("0.encoder", presents.slice(2)) };
}

function detr(g) {
  const pixels = g.input("pixel_values", "float32", ["batch_size", 3, "height", "width"]);
  const patches = g.relu(g.conv(pixels, weight(g, [WIDTH, 3, 8, 8], 0.2), { strides: [8, 8] }));
  const seen = g.transpose(g.reshape(patches, [0, WIDTH, -1]), { perm: [0, 2, 1] });
  const found = attend(g, weight(g, [1, 6, WIDTH]), [project(g, seen), project(g, seen)]);
  return { logits: dense(g, found, 4), pred_boxes: g.sigmoid(dense(g, found, 4)) };
}

function kokoro(g) {
  const style = dense(g, g.input("style", "float32", [1, 256]));
  const x = encode(g, g.add(embed(g, g.input("input_ids", "int64", [1, "length"])), style));
  const sound = g.sin(g.mul(dense(g, x, 240), g.input("speed", "float32", [1])));
  return { waveform: g.reshape(sound, [1, -1]) };
}

const tokenizerFiles = (config = {}) => ({
  "tokenizer.json": {
    added_tokens: SPECIAL.map((content) => ({ id: idOf(content), content, special: true })),
    normalizer: null,
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: null,
    decoder: { type: "WordPiece", prefix: "##", cleanup: true },
    model: {
      type: "WordPiece",
      unk_token: "[UNK]",
      continuing_subword_prefix: "##",
      vocab: Object.fromEntries(VOCABULARY.map((token, id) => [token, id])),
    },
  },
  "tokenizer_config.json": {
    tokenizer_class: "PreTrainedTokenizer",
    model_max_length: POSITIONS,
    pad_token: "[UNK]",
    ...config,
  },
});

const FOLDERS = {
  embeddings: { "config.json": { model_type: "bert" }, "onnx/model.onnx": bert, ...tokenizerFiles() },
  chat: {
    "config.json": {
      model_type: "llama",
      num_hidden_layers: 2,
      num_attention_heads: HEADS,
      num_key_value_heads: HEADS,
      hidden_size: WIDTH,
    },
    "generation_config.json": {},
    "onnx/model.onnx": llama,
    ...tokenizerFiles(),
  },
  whisper: {
    "config.json": {
      model_type: "whisper",
      is_encoder_decoder: true,
      d_model: WIDTH,
      encoder_layers: 1,
      decoder_layers: 1,
      encoder_attention_heads: HEADS,
      decoder_attention_heads: HEADS,
      max_source_positions: 1500,
    },
    "generation_config.json": {
      decoder_start_token_id: idOf("<|startoftranscript|>"),
      no_timestamps_token_id: idOf("<|notimestamps|>"),
      suppress_tokens: SPECIAL.map(idOf),
    },
    "preprocessor_config.json": {
      feature_extractor_type: "WhisperFeatureExtractor",
      processor_class: "WhisperProcessor",
      chunk_length: 30,
      feature_size: MELS,
      hop_length: 160,
      n_fft: 400,
      n_samples: 480000,
      nb_max_frames: 3000,
      sampling_rate: 16000,
    },
    "onnx/encoder_model.onnx": whisperEncoder,
    "onnx/decoder_model_merged.onnx": whisperDecoder,
    ...tokenizerFiles({ tokenizer_class: "WhisperTokenizer" }),
  },
  detection: {
    "config.json": { model_type: "detr", id2label: { 0: "boat", 1: "house", 2: "river" } },
    "preprocessor_config.json": { image_processor_type: "DetrImageProcessor", do_resize: false },
    "onnx/model.onnx": detr,
  },
  voice: { "config.json": { model_type: "style_text_to_speech_2" }, "onnx/model.onnx": kokoro, ...tokenizerFiles() },
};

/** Writes a folder for each model, laid out as on a model hub. */
export function writeSmallModels(root: string) {
  for (const [name, files] of Object.entries(FOLDERS)) {
    for (const [file, content] of Object.entries(files)) {
      const path = join(root, name, file);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(
        path,
        typeof content === "function" ? makeModelData(buildGraph(content)).toONNX() : JSON.stringify(content),
      );
    }
  }
}
