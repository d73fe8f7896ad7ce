import { type Answer, lastScores, likeliest, type Prepare } from "../job.ts";
import { emptyCache, floats, integers, PAST, PRESENT, type Tensors } from "../session.ts";

interface Inputs {
  readonly clips: readonly string[];
  readonly dims: readonly number[];
  readonly start: readonly number[];
  readonly end: number;
}

const CLIPS = 4;
/** Ends a transcript that has gone wrong. No sentence is near as long. */
const MOST_TOKENS = 64;

const isOfEncoder = (name: string): boolean => name.includes(".encoder.");

/** Transcribes clips greedily. The first step of each makes the encoder's keys and values, which later ones are fed. */
export const whisper: Prepare = async ({ inputs, read }) => {
  const { clips, dims, start, end } = inputs as Inputs;
  const files = await Promise.all(clips.slice(0, CLIPS).map(read));
  const features = files.map((bytes) => floats(dims, new Float32Array(new Uint8Array(bytes).buffer)));
  return async (open, done) => {
    const encoder = await open({ file: "encoder.onnx", outputs: () => ["last_hidden_state"] });
    const decoder = await open({
      file: "decoder.onnx",
      outputs: (names) => ["logits", ...names.filter(isOfEncoder)],
      cache: "*.decoder.*",
    });
    const crossInputs = decoder.inputs.filter(({ name }) => isOfEncoder(name));
    const answer: Answer = [];
    for (const input_features of features) {
      const { last_hidden_state } = await encoder.run({ input_features });
      let cross: Tensors = Object.fromEntries(crossInputs.map((input) => [input.name, emptyCache(input)]));
      let pending = start;
      decoder.reset();
      for (let step = 0; step < MOST_TOKENS && pending[0] !== end; step++) {
        const outputs = await decoder.run({
          input_ids: integers([1, pending.length], pending),
          encoder_hidden_states: last_hidden_state,
          use_cache_branch: { dtype: "bool", dims: [1], data: Uint8Array.of(step === 0 ? 0 : 1) },
          ...cross,
        });
        if (step === 0)
          cross = Object.fromEntries(crossInputs.map(({ name }) => [name, outputs[name.replace(PAST, PRESENT)]]));
        pending = [likeliest(lastScores(outputs.logits))];
        done({ units: 1 });
        answer.push(Float32Array.from(pending));
      }
    }
    return answer;
  };
};
