import type { Answer, Job, Prepare } from "../job.ts";
import { floats, integers, type Tensors } from "../session.ts";

interface Inputs {
  readonly sampleRate: number;
  readonly sentences: readonly number[][];
}

/** Kokoro is ten times Piper's work, so it reads fewer sentences. */
const KOKORO_SENTENCES = 3;

function speak(calls: readonly Tensors[], output: string, sampleRate: number): Job {
  return async (open, done) => {
    const session = await open({ file: "model.onnx", outputs: () => [output] });
    const answer: Answer = [];
    for (const feeds of calls) {
      const sound = (await session.run(feeds))[output].data as Float32Array;
      done({ units: sound.length / sampleRate });
      answer.push(sound.slice());
    }
    return answer;
  };
}

/** The first sentence of each length, so that every call has a new size. */
function ofNewLengths(sentences: Inputs["sentences"]): number[][] {
  return sentences.filter((ids, i) => sentences.findIndex(({ length }) => length === ids.length) === i);
}

export const piper: Prepare = ({ inputs }) => {
  const { sampleRate, sentences } = inputs as Inputs;
  const calls = ofNewLengths(sentences).map((ids) => ({
    input: integers([1, ids.length], ids),
    input_lengths: integers([1], [ids.length]),
    // No noise in the sound or in the durations, so that two runs can be compared.
    scales: floats([3], Float32Array.of(0, 1, 0)),
  }));
  return speak(calls, "output", sampleRate);
};

export const kokoro: Prepare = ({ inputs }) => {
  const { sampleRate, sentences, styles } = inputs as Inputs & { readonly styles: readonly number[][] };
  const calls = ofNewLengths(sentences)
    .slice(0, KOKORO_SENTENCES)
    .map((ids) => {
      const style = styles[sentences.indexOf(ids)];
      return {
        input_ids: integers([1, ids.length], ids),
        style: floats([1, style.length], Float32Array.from(style)),
        speed: floats([1], Float32Array.of(1)),
      };
    });
  return speak(calls, "waveform", sampleRate);
};
