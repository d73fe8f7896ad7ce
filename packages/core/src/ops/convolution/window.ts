import { quote } from "../../errors/index.ts";
import type { Attributes } from "../../graph/index.ts";
import type { Dim, Dims } from "../../tensor/index.ts";
import { badAttribute, mismatch } from "../dims.ts";

/**
 * A sliding window with `auto_pad` resolved. Each list has one entry for each spatial axis. Tap `k` of output `o` reads
 * the input at `o * stride - padBegin + k * dilation`. In a transposed convolution, input `o` writes the output there.
 */
export interface Window {
  readonly input: readonly number[];
  readonly kernel: readonly number[];
  readonly strides: readonly number[];
  readonly dilations: readonly number[];
  readonly padsBegin: readonly number[];
  /** With `ceil_mode`, the last window may reach past these. */
  readonly padsEnd: readonly number[];
  readonly output: readonly number[];
}

export interface TransposedWindow extends Window {
  /** Makes `output = (input - 1) * stride + (kernel - 1) * dilation + 1 + outputPadding - padBegin - padEnd`. */
  readonly outputPadding: readonly number[];
}

/** What the attributes say of one spatial axis. */
interface Axis {
  readonly index: number;
  readonly autoPad: string;
  readonly ceil: boolean;
  readonly stride: number;
  readonly dilation: number;
  readonly begin: number;
  readonly end: number;
  readonly outputPadding: number;
  readonly outputSize: number | undefined;
}

type Fitted = Pick<Axis, "begin" | "end" | "outputPadding"> & { readonly size: number };
type Fit = (axis: Axis, input: number, kernel: number) => Fitted;

const AUTO_PADS = ["NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"];

function perAxis(attributes: Attributes, name: string, length: number, fallback: number): number[] {
  const values = attributes.ints(name, []);
  if (values.length === 0) return new Array<number>(length).fill(fallback);
  if (values.length !== length) {
    badAttribute(`the attribute ${quote(name)} has ${values.length} entries, expected ${length}.`);
  }
  if (fallback > 0 && values.some((value) => value < 1)) {
    badAttribute(`the attribute ${quote(name)} is [${values}], expected positive numbers.`);
  }
  return values;
}

function readAxes(attributes: Attributes, rank: number): Axis[] {
  const autoPad = attributes.string("auto_pad", "") === "" ? "NOTSET" : attributes.choice("auto_pad", AUTO_PADS);
  const pads = perAxis(autoPad === "NOTSET" ? attributes : attributes.with([["pads", undefined]]), "pads", 2 * rank, 0);
  const dilations = perAxis(attributes, "dilations", rank, 1);
  const outputPadding = perAxis(attributes, "output_padding", rank, 0);
  // Some exporters put the batch and the channels in front.
  const outputShape = attributes.ints("output_shape", []);
  if (![0, rank, rank + 2].includes(outputShape.length)) {
    badAttribute(`the attribute "output_shape" has ${outputShape.length} entries, expected ${rank}.`);
  }
  return perAxis(attributes, "strides", rank, 1).map((stride, index) => ({
    index,
    autoPad,
    ceil: attributes.flag("ceil_mode"),
    stride,
    dilation: dilations[index],
    begin: pads[index],
    end: pads[rank + index],
    outputPadding: outputPadding[index],
    outputSize: outputShape.at(index - rank),
  }));
}

const isSame = ({ autoPad }: Axis): boolean => autoPad.startsWith("SAME");
const extentOf = ({ dilation }: Axis, kernel: number): number => (kernel - 1) * dilation + 1;

function splitPadding({ autoPad }: Axis, total: number): Pick<Axis, "begin" | "end"> {
  const padding = Math.max(0, total);
  const begin = autoPad === "SAME_UPPER" ? Math.floor(padding / 2) : Math.ceil(padding / 2);
  return { begin, end: padding - begin };
}

function fitSliding(axis: Axis, input: number, kernel: number, pooling: boolean): Fitted {
  const { stride, begin, end } = axis;
  const extent = extentOf(axis, kernel);
  if (isSame(axis)) {
    const size = Math.ceil(input / stride);
    return { ...splitPadding(axis, (size - 1) * stride + extent - input), outputPadding: 0, size };
  }
  const steps = (input + begin + end - extent) / stride;
  // Rounding toward zero, as onnxruntime does, lets one pooling window overhang an input that is a little too small.
  let size = 1 + (axis.ceil ? Math.ceil(steps) : Math.trunc(steps));
  if (axis.ceil && (size - 1) * stride >= input + begin) size--;
  if (pooling ? size < 0 : steps < 0) {
    mismatch(`the window spans ${extent} on axis ${axis.index + 2}, but the padded input has ${input + begin + end}.`);
  }
  return { begin, end, outputPadding: 0, size };
}

const fitConv: Fit = (axis, input, kernel) => fitSliding(axis, input, kernel, false);
const fitPool: Fit = (axis, input, kernel) => fitSliding(axis, input, kernel, true);

const fitTransposed: Fit = (axis, input, kernel) => {
  const { stride, begin, end, outputPadding, outputSize } = axis;
  const full = (input - 1) * stride + extentOf(axis, kernel) + outputPadding;
  const size = outputSize ?? (isSame(axis) ? Math.min(full, input * stride) : full - begin - end);
  if (size < 1) mismatch(`the output would have size ${size} on axis ${axis.index + 2}.`);
  if (outputSize === undefined && !isSame(axis)) return { begin, end, outputPadding, size };
  return { ...splitPadding(axis, full - size), outputPadding: outputPadding + Math.max(0, size - full), size };
};

const fits: Record<"conv" | "pool" | "transposed", Fit> = { conv: fitConv, pool: fitPool, transposed: fitTransposed };

/** What is known of the output's spatial dims, given the input's and the kernel's. */
export function windowedDims(kind: keyof typeof fits, attributes: Attributes, input: Dims, kernel: Dims): Dim[] {
  return readAxes(attributes, input.length).map((axis, i) => {
    const [size, taps] = [input[i], kernel[i]];
    if (typeof taps !== "number") return axis.outputSize ?? null;
    if (taps < 1) mismatch(`the kernel has size ${taps} on axis ${i + 2}, expected at least 1.`);
    if (typeof size === "number") return fits[kind](axis, size, taps).size;
    const shrinkage = isSame(axis) ? 0 : extentOf(axis, taps) + axis.outputPadding - 1 - axis.begin - axis.end;
    return axis.outputSize ?? (axis.stride === 1 && shrinkage === 0 ? size : null);
  });
}

function resolve(
  fit: Fit,
  attributes: Attributes,
  dims: readonly number[],
  kernel: readonly number[],
): TransposedWindow {
  const input = dims.slice(2);
  const axes = readAxes(attributes, input.length);
  const fitted = axes.map((axis, i) => fit(axis, input[i], kernel[i]));
  return {
    input,
    kernel,
    strides: axes.map(({ stride }) => stride),
    dilations: axes.map(({ dilation }) => dilation),
    padsBegin: fitted.map(({ begin }) => begin),
    padsEnd: fitted.map(({ end }) => end),
    outputPadding: fitted.map(({ outputPadding }) => outputPadding),
    output: fitted.map(({ size }) => size),
  };
}

/** The window of Conv and its relatives. Both dims are whole, with the batch and channels. */
export function convWindow(attributes: Attributes, dims: readonly number[], weightDims: readonly number[]): Window {
  return resolve(fitConv, attributes, dims, weightDims.slice(2));
}

export function convTransposeWindow(
  attributes: Attributes,
  dims: readonly number[],
  weightDims: readonly number[],
): TransposedWindow {
  return resolve(fitTransposed, attributes, dims, weightDims.slice(2));
}

/** The window of MaxPool, AveragePool and LpPool. Without `kernel_shape`, as in the global pools, it is the whole input. */
export function poolWindow(attributes: Attributes, dims: readonly number[]): Window {
  return resolve(fitPool, attributes, dims, attributes.ints("kernel_shape", dims.slice(2)));
}
