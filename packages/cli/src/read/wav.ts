import { elementCount, fail, formatDims, isFixed, isInteger, quote } from "@sardonyx/core/kit";
import wavefile from "wavefile";
import { formatCount, plural } from "../terminal/format.ts";
import { decoding } from "./files.ts";
import type { Elements, Reader, WantedInput } from "./reader.ts";
import { changeRate } from "./sample-rate.ts";

interface Sound {
  readonly samples: Float32Array;
  readonly rate: number;
}

interface Format {
  readonly audioFormat: number;
  readonly numChannels: number;
  readonly sampleRate: number;
  readonly blockAlign: number;
  readonly subformat: readonly number[];
}

const [PCM, FLOAT, A_LAW, MU_LAW, EXTENSIBLE] = [1, 3, 6, 7, 0xfffe];

/** Gives the sample at a byte's offset, from -1 to 1. Integers fill their bytes from the top, however few bits they have. */
function sampleReader(data: Buffer, format: number, width: number, isBigEndian: boolean): (offset: number) => number {
  const order = isBigEndian ? "BE" : "LE";
  if (format === FLOAT && width === 4) return (offset) => data[`readFloat${order}`](offset);
  if (format === FLOAT && width === 8) return (offset) => data[`readDouble${order}`](offset);
  if (format === PCM && width === 1) return (offset) => data[offset] / 128 - 1;
  if (format === PCM && [2, 3, 4].includes(width))
    return (offset) => data[`readInt${order}`](offset, width) / 2 ** (8 * width - 1);
  const problem =
    format === PCM || format === FLOAT ? `its samples have ${width} bytes` : `its format, ${format}, is compressed`;
  return fail("StdError", `${problem}. Save it as 16-bit PCM`);
}

function formatOf(wave: wavefile.WaveFile): number {
  const { audioFormat, subformat } = wave.fmt as Format;
  return audioFormat === EXTENSIBLE ? subformat[0] & 0xffff : audioFormat;
}

/** The library's view of the samples runs on into padding and, in RF64, into the chunks after them. */
function trimSamples(wave: wavefile.WaveFile): void {
  const data = wave.data as { samples: Uint8Array; chunkSize: number };
  // This is the low word, whatever its name.
  const { dataSizeHigh } = wave.ds64 as { dataSizeHigh: number };
  data.samples = data.samples.subarray(0, dataSizeHigh || data.chunkSize);
}

/** The mean of the channels, from -1 to 1. */
function monoOf(wave: wavefile.WaveFile): Float32Array {
  trimSamples(wave);
  if (formatOf(wave) === A_LAW) wave.fromALaw();
  if (formatOf(wave) === MU_LAW) wave.fromMuLaw();
  const { numChannels, blockAlign } = wave.fmt as Format;
  const { samples } = wave.data as { samples: Uint8Array };
  const data = Buffer.from(samples.buffer, samples.byteOffset, samples.length);
  const width = blockAlign / numChannels;
  const sampleAt = sampleReader(data, formatOf(wave), width, wave.container === "RIFX");
  return new Float32Array(Math.floor(data.length / blockAlign)).map((_, i) => {
    let sum = 0;
    for (let channel = 0; channel < numChannels; channel++) sum += sampleAt(i * blockAlign + channel * width);
    return sum / numChannels;
  });
}

function decodeSound(bytes: Uint8Array, newRate: number | undefined): Sound {
  const wave = new wavefile.WaveFile(bytes);
  const { sampleRate } = wave.fmt as Format;
  if (sampleRate === 0) fail("StdError", "its sample rate is 0");
  const rate = newRate ?? sampleRate;
  return { samples: changeRate(monoOf(wave), sampleRate, rate), rate };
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
function frameLength({ name, dims }: WantedInput): number | undefined {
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
  const samples = full
    ? sound.samples.map((sample) => Math.max(-full, Math.min(full - 1, Math.round(sample * full))))
    : sound.samples;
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
