import { checkLimit, defaultLimits, fail, quoteAll } from "../errors/index.ts";
import { arrayClassName, type Tensor } from "../tensor/index.ts";
import { checkKeys, describeGiven } from "../tensor/values/given.ts";
import { resample } from "./resample.ts";

/** Bytes in rows from the top, as a canvas or a decoder gives them: grey, grey and alpha, RGB or RGBA. */
export interface ImagePixels {
  readonly data: Uint8Array | Uint8ClampedArray | readonly number[];
  readonly width: number;
  readonly height: number;
}

type PerChannel = number | readonly number[];

/** Each element is `(byte * scale - mean) / std`. */
export interface ImageOptions {
  /** One number for a square, or `[height, width]` as in a tensor's dims. The image is stretched to fit. */
  readonly size?:
    | number
    | readonly [height: number, width: number]
    | { readonly width: number; readonly height: number }
    | undefined;
  /** By default, `NCHW`. */
  readonly layout?: AxisOrder | Lowercase<AxisOrder> | undefined;
  /** By default, `RGB`. A count stands for `GRAY`, `RGB` or `RGBA`. */
  readonly channels?: Channels | Lowercase<Channels> | 1 | 3 | 4 | undefined;
  /** By default, 1/255. */
  readonly scale?: number | undefined;
  readonly mean?: PerChannel | undefined;
  readonly std?: PerChannel | undefined;
}

type AxisOrder = "NCHW" | "NHWC" | "CHW" | "HWC";
type Channels = "RGB" | "BGR" | "RGBA" | "BGRA" | "GRAY";

const LAYOUTS: readonly AxisOrder[] = ["NCHW", "NHWC", "CHW", "HWC"];
const CHANNELS: readonly Channels[] = ["RGB", "BGR", "RGBA", "BGRA", "GRAY"];
const CHANNELS_BY_COUNT = new Map<unknown, Channels>([
  [1, "GRAY"],
  [3, "RGB"],
  [4, "RGBA"],
]);
const OPTION_KEYS = ["size", "layout", "channels", "scale", "mean", "std"];
/** The weights of red, green and blue in grey, from ITU-R BT.601. */
const LUMA = [0.299, 0.587, 0.114];

function choose<Choice extends string>(option: string, given: unknown, choices: readonly Choice[]): Choice {
  const choice = choices.find((candidate) => candidate === String(given).toUpperCase());
  return (
    choice ??
    fail("StdError", `The image's ${option} is ${describeGiven(given)}, expected one of ${quoteAll(choices)}.`)
  );
}

function checkSide(side: unknown, what: string): number {
  if (typeof side === "number" && Number.isSafeInteger(side) && side > 0) return side;
  return fail("DimensionMismatch", `The image's ${what} is ${describeGiven(side)}, expected a whole number above 0.`);
}

function targetSize(size: NonNullable<ImageOptions["size"]>): [height: number, width: number] {
  const sides =
    typeof size !== "object" || size === null ? [size, size] : "width" in size ? [size.height, size.width] : size;
  if (sides.length !== 2)
    fail("DimensionMismatch", "The image's size must be a number, [height, width] or { width, height }.");
  return [checkSide(sides[0], "new height"), checkSide(sides[1], "new width")];
}

function perChannel(option: string, given: PerChannel, count: number): number[] {
  const values = typeof given === "object" && given !== null ? Array.from(given) : [given];
  if (values.length !== 1 && values.length !== count) {
    fail(
      "DimensionMismatch",
      `The image's ${option} has ${values.length} values, expected 1 or one for each of ${count} channels.`,
    );
  }
  for (const value of values) {
    if (Number.isFinite(value) && (value !== 0 || option !== "std")) continue;
    fail(
      "StdError",
      `The image's ${option} has ${describeGiven(value)}, expected a finite number${option === "std" ? " other than 0" : ""}.`,
    );
  }
  return Array.from({ length: count }, (_, i) => values[i % values.length]);
}

function bytesPerPixel({ data, width, height }: ImagePixels): number {
  if (!Array.isArray(data) && !/^Uint8(Clamped)?Array$/.test(arrayClassName(data) ?? "")) {
    fail("InvalidDType", `The image's data is ${describeGiven(data)}, expected a Uint8Array or a Uint8ClampedArray.`);
  }
  const depth = data.length / (checkSide(width, "width") * checkSide(height, "height"));
  if ([1, 2, 3, 4].includes(depth)) return depth;
  return fail(
    "DimensionMismatch",
    `The image's data has ${data.length} bytes, expected 1 to 4 for each of ${width} by ${height} pixels.`,
  );
}

/** One channel of the image: "R", "G", "B", "A", or "Y" for grey. */
function planeOf({ data }: ImagePixels, depth: number, channel: string): Float32Array {
  const plane = new Float32Array(data.length / depth);
  if (channel === "A" && depth % 2 === 1) return plane.fill(255);
  if (channel === "Y" && depth >= 3) {
    return plane.map(
      (_, i) => LUMA[0] * data[i * depth] + LUMA[1] * data[i * depth + 1] + LUMA[2] * data[i * depth + 2],
    );
  }
  const offset = channel === "A" ? depth - 1 : depth < 3 ? 0 : "RGB".indexOf(channel);
  for (let i = 0; i < plane.length; i++) plane[i] = data[i * depth + offset];
  return plane;
}

/** Turns a canvas's or a decoder's pixels into a float32 tensor. */
export function tensorFromImage(image: ImagePixels, options: ImageOptions = {}): Tensor<Float32Array> {
  if (typeof image !== "object" || image === null)
    fail("StdError", `Expected { data, width, height }, but got ${describeGiven(image)}.`);
  checkKeys(options, OPTION_KEYS, "tensorFromImage has no option");
  const depth = bytesPerPixel(image);
  const [height, width] = targetSize(options.size ?? [image.height, image.width]);
  const layout = choose("layout", options.layout ?? "NCHW", LAYOUTS);
  const order = choose("channels", CHANNELS_BY_COUNT.get(options.channels) ?? options.channels ?? "RGB", CHANNELS);
  const channels = order === "GRAY" ? ["Y"] : [...order];
  const scale = perChannel("scale", options.scale ?? 1 / 255, channels.length);
  const mean = perChannel("mean", options.mean ?? 0, channels.length);
  const std = perChannel("std", options.std ?? 1, channels.length);
  const pixels = height * width;
  checkLimit(defaultLimits, "tensorBytes", pixels * channels.length * 4, "The size in bytes of the image's tensor");
  const data = new Float32Array(pixels * channels.length);
  const [pixelStep, channelStep] = layout.endsWith("C") ? [channels.length, 1] : [1, pixels];
  channels.forEach((channel, c) => {
    const plane = resample(planeOf(image, depth, channel), image, { width, height });
    for (let i = 0; i < pixels; i++) data[c * channelStep + i * pixelStep] = (plane[i] * scale[c] - mean[c]) / std[c];
  });
  const sizes: Record<string, number> = { N: 1, C: channels.length, H: height, W: width };
  return { dtype: "float32", dims: Array.from(layout, (axis) => sizes[axis]), data };
}
