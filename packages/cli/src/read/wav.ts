import { elementCount, fail, formatDims, isFixed, isInteger, quote } from "@sardonyx/core/internal";
import wavefile from "wavefile";
import { formatCount, plural } from "../terminal/format.ts";
import { decoding } from "./files.ts";
import type { Elements, Reader, Target } from "./reader.ts";

interface Sound {
  readonly samples: Float32Array;
  readonly rate: number;
}

interface Format {
  readonly audioFormat: number;
  readonly sampleRate: number;
  readonly subformat: readonly number[];
}

const [PCM, FLOAT, EXTENSIBLE] = [1, 3, 0xfffe];

/** The mean of the channels, from -1 to 1. */
function decodeSound(bytes: Uint8Array, newRate: number | undefined): Sound {
  const wave = new wavefile.WaveFile(bytes);
  const { audioFormat, sampleRate, subformat } = wave.fmt as Format;
  const format = audioFormat === EXTENSIBLE ? subformat[0] : audioFormat;
  if (format !== PCM && format !== FLOAT) fail("StdError", `its format, ${format}, is compressed. Save it as PCM`);
  const bits = Number.parseInt(wave.bitDepth, 10);
  const [zero, full] = format === FLOAT ? [0, 1] : [bits === 8 ? 128 : 0, 2 ** (bits - 1)];
  const channels = [wave.getSamples(false, Float64Array)].flat();
  // wavefile takes the floats of an extensible file for integers.
  const areBits = format === FLOAT && wave.bitDepth === "32";
  const planes = channels.map((plane) => (areBits ? new Float32Array(Int32Array.from(plane).buffer) : plane));
  const samples = new Float32Array(planes[0].length).map(
    (_, i) => planes.reduce((sum, plane) => sum + plane[i] - zero, 0) / full / planes.length,
  );
  if (newRate === undefined || newRate === sampleRate) return { samples, rate: sampleRate };
  const mono = new wavefile.WaveFile();
  mono.fromScratch(1, sampleRate, "32f", samples);
  mono.toSampleRate(newRate, { method: "sinc" });
  return { samples: Float32Array.from(mono.getSamples(false, Float64Array)), rate: newRate };
}

/** Each frame ends with `hop` new samples. Before the sound's start and after its end there is silence. */
function framesOf(samples: Float32Array, length: number, hop: number): Elements {
  const count = Math.ceil(samples.length / hop);
  const data = new Float32Array(count * length);
  for (let frame = 0; frame < count; frame++) {
    const start = (frame + 1) * hop - length;
    data.set(samples.subarray(Math.max(0, start), start + length), frame * length + Math.max(0, -start));
  }
  return { dims: [count, length], data };
}

/** The samples that a run takes, where the input fixes that. */
function frameLength({ name, dims }: Target): number | undefined {
  const sizes = typeof dims?.[0] === "number" ? dims : dims?.slice(1);
  if (!isFixed(sizes) || elementCount(sizes) <= 1) return undefined;
  if (sizes.filter((size) => size > 1).length === 1) return elementCount(sizes);
  const problem = `The input ${quote(name)} has the dims ${formatDims(dims)}, which are not those of one channel's samples.`;
  return fail("DimensionMismatch", `${problem} Compute features such as a spectrum first, and give them as .npy.`);
}

export const readWav: Reader = (bytes, [target], { sampleRate, hop }, note) => {
  const sound = decoding("a WAV file", () => decodeSound(bytes, sampleRate));
  if (sound.samples.length === 0) fail("StdError", "The sound has no samples.");
  const full = isInteger(target.dtype) ? 2 ** 15 : undefined;
  const samples = full ? sound.samples.map((sample) => Math.min(full - 1, Math.round(sample * full))) : sound.samples;
  const length = frameLength(target);
  if (length === undefined && hop !== undefined) {
    fail(
      "StdError",
      `--hop needs frames of a fixed length. Give one with --input, as in --input ${target.name}=1,512.`,
    );
  }
  const frames = length === undefined ? undefined : framesOf(samples, length, hop ?? length);
  const cut = frames === undefined ? "" : `, in ${plural(frames.dims[0], "frame")} of ${length}`;
  note(`${plural(samples.length, "sample")} at ${formatCount(sound.rate)} Hz${cut}.`);
  return new Map([[target.name, frames ?? { dims: [samples.length], data: samples }]]);
};
