import { type Dim, type Dims, type ImageOptions, tensorFromImage } from "@sardonyx/core";
import { fail, formatDims, isInteger, quote } from "@sardonyx/core/kit";
import { formatNumber } from "../terminal/format.ts";
import { decodePixels } from "./pixels.ts";
import type { Reader, WantedInput } from "./reader.ts";

const CHANNELS = new Map<Dim | undefined, "GRAY" | "RGB" | "RGBA">([
  [1, "GRAY"],
  [3, "RGB"],
  [4, "RGBA"],
]);

/** One letter for each of the input's axes. Without a C the picture is grey, and without an H it lies flat. */
function axesOf({ name, dims }: WantedInput, layout: string | undefined): string {
  if (dims === null) return layout?.toUpperCase() ?? "NCHW";
  if (dims.length < 3) return dims.length === 2 && typeof dims[0] === "number" && dims[0] > 1 ? "HW" : "";
  if (layout !== undefined) return `N${layout.toUpperCase().slice(-3)}`.slice(-Math.min(4, dims.length));
  const [first, , last] = dims.slice(-3);
  if (dims.length <= 4 && CHANNELS.has(first)) return "NCHW".slice(-dims.length);
  if (dims.length <= 4 && CHANNELS.has(last)) return "NHWC".slice(-dims.length);
  if (dims.length === 3 && typeof first !== "number") return "NHW";
  const problem = `The input ${quote(name)} has the dims ${formatDims(dims)}, with no axis of 1, 3 or 4 channels.`;
  return fail("DimensionMismatch", `${problem} If it takes a picture, say how with --layout.`);
}

function optionsByDims(axes: string, dims: Dims | null, own: { width: number; height: number }): ImageOptions {
  const sizeOf = (axis: string, open: number): number => {
    const dim = dims?.[axes.indexOf(axis)];
    return typeof dim === "number" ? dim : open;
  };
  return {
    size: [sizeOf("H", own.height), sizeOf("W", own.width)],
    channels: axes.includes("C") ? (CHANNELS.get(sizeOf("C", 3)) ?? "RGB") : "GRAY",
    layout: axes.endsWith("C") ? "NHWC" : "NCHW",
  };
}

export const readImage: Reader = (bytes, [target], options, note) => {
  const pixels = decodePixels(bytes, note);
  const axes = axesOf(target, options.layout);
  const found = optionsByDims(axes, target.dims, pixels);
  const takesBytes = isInteger(target.dtype);
  const { size = found.size, channels = found.channels, scale = takesBytes ? 1 : 1 / 255, mean, std } = options;
  const layout = axes === "" ? (options.layout ?? found.layout) : found.layout;
  const { dims, data } = tensorFromImage(pixels, { size, channels, layout, scale, mean, std });
  if (options.scale === undefined && !takesBytes && !mean && !std) {
    note(`Pixels are ${channels} from 0 to ${formatNumber(255 * scale)}. If the model takes 0 to 255, add --scale 1.`);
  }
  const own = axes === "" ? [data.length] : axes === "HW" || axes === "NHW" ? dims.slice(-2) : dims.slice(1);
  const advice = "Set the picture's form with --size, --layout and --channels.";
  return new Map([[target.name, { dims: own, data: takesBytes ? data.map(Math.round) : data, advice }]]);
};
