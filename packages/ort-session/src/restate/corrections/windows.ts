// Convolutions and pools whose padding the engines get wrong or refuse, or whose dtype they lack. A Pad goes first.
import {
  type Composer,
  dtypeOf,
  type Expansion,
  type Expansions,
  fixedDim,
  type GraphValue,
  isFloat,
  type Node,
  need,
  range,
  rankOf,
  type Size,
} from "@sardonyx/core/kit";
import { needOpset, redo } from "../redo.ts";

interface Taps {
  readonly taps: number;
  readonly stride: number;
  readonly dilation: number;
}

interface WindowAxis extends Taps {
  readonly begin: Size;
  /** The padding that the node asks for at the end. */
  readonly end: Size;
  /** What the last window needs there, which may be more or, if negative, cuts the input. */
  readonly reach: Size;
  readonly count: Size;
}

const OPSET = 18;
const UNPADDED = { auto_pad: undefined, pads: undefined, ceil_mode: undefined };

function tapsOf({ attributes }: Node, kernel: readonly number[]): Taps[] {
  const [strides, dilations] = ["strides", "dilations"].map((name) => attributes.ints(name, []));
  return kernel.map((taps, i) => ({ taps, stride: strides[i] ?? 1, dilation: dilations[i] ?? 1 }));
}

const isPool = ({ op }: Node): boolean => op.endsWith("Pool");
/** The engines pool along three axes at most. */
export const isBeyondVolumes = ({ inputs }: Node): boolean => (inputs[0]?.dims?.length ?? 0) > 5;
const filtersOf = ({ op, inputs }: Node): GraphValue | undefined => inputs[op === "QLinearConv" ? 3 : 1];

/** Before opset 22, the engines' shape inference counts a last window that starts in the padding, and their kernels do not. */
function dropsLastWindow(
  { opset, attributes, inputs: [x], outputs: [y], outputNames }: Node,
  axes: readonly Taps[],
): boolean {
  if (opset >= 22 || !attributes.flag("ceil_mode") || outputNames[1]) return false;
  const pads = attributes.ints("pads", []);
  return axes.some(({ taps, stride, dilation }, i) => {
    const room = Number(x?.dims?.[2 + i]) + (pads[i] ?? 0) + (pads[axes.length + i] ?? 0) - (taps - 1) * dilation - 1;
    const count = y.dims?.[2 + i];
    return typeof count === "number" && count <= Math.ceil(room / stride);
  });
}

/** The engines work `auto_pad` out without the dilations and let it fall below zero. They refuse a pool's pads as wide as its kernel. */
export function hasAwkwardPadding(node: Node): boolean {
  const { attributes } = node;
  const kernel = attributes.optionalInts("kernel_shape") ?? filtersOf(node)?.dims?.slice(2).map(Number) ?? [];
  if (attributes.string("auto_pad", "").startsWith("SAME")) {
    // A padding of -1 rounds to none at the start, so the usual 1×1 convolution with a stride of 2 is sound.
    const isDilated = attributes.ints("dilations", []).some((dilation) => dilation > 1);
    return isDilated || tapsOf(node, kernel).some(({ taps, stride }) => stride > taps + (isPool(node) ? 0 : 1));
  }
  const isWide = attributes.ints("pads", []).some((pad, i) => pad >= kernel[i % kernel.length]);
  return isPool(node) && (isWide || dropsLastWindow(node, tapsOf(node, kernel)));
}

function windowAxes(g: Composer, x: GraphValue, node: Node, kernel: readonly number[]): WindowAxis[] {
  const autoPad = node.attributes.string("auto_pad", "");
  const pads = autoPad === "VALID" ? [] : node.attributes.ints("pads", []);
  const [add, subtract] = (["Add", "Sub"] as const).map((op) => (a: Size, b: Size) => g.combine(op, a, b));
  return tapsOf(node, kernel).map((axis, i) => {
    const { taps, stride, dilation } = axis;
    const [size, extent] = [g.size(x, 2 + i), (taps - 1) * dilation + 1];
    const stepsIn = (length: Size): Size => g.combine("Div", add(length, stride - 1), stride);
    const overhang = (count: Size): Size => subtract(add(g.product([count, stride]), extent - stride), size);
    if (autoPad.startsWith("SAME")) {
      const count = stepsIn(size);
      const total = g.combine("Max", overhang(count), 0);
      const begin = g.combine("Div", add(total, autoPad === "SAME_UPPER" ? 0 : 1), 2);
      return { ...axis, begin, end: subtract(total, begin), reach: subtract(overhang(count), begin), count };
    }
    const [begin = 0, end = 0] = [pads[i], pads[kernel.length + i]];
    const room = add(size, begin + end - extent);
    let count = add(g.combine("Div", room, stride), 1);
    if (node.attributes.flag("ceil_mode")) {
      // Rounding up adds no window that would start in the padding at the end.
      const steps = stepsIn(room);
      const most = stepsIn(add(size, begin));
      const excess = g.combine("Max", subtract(add(steps, 1), most), 0);
      count = g.combine("Max", subtract(add(steps, 1), excess), steps);
    }
    return { ...axis, begin, end, reach: subtract(overhang(count), begin), count };
  });
}

function padSides(g: Composer, x: GraphValue, begins: Size[], ends: Size[], fill?: GraphValue): GraphValue {
  return g.op("Pad", [x, g.shape([0, 0, ...begins, 0, 0, ...ends]), fill]);
}

function padded(g: Composer, x: GraphValue, axes: readonly WindowAxis[], fill?: GraphValue): GraphValue {
  const [begins, ends] = (["begin", "reach"] as const).map((side) => axes.map((axis) => axis[side]));
  return padSides(g, x, begins, ends, fill);
}

/** Each spatial axis of a padded input becomes two: the taps of a window, and the windows. */
function unfolded(g: Composer, x: GraphValue, axes: readonly WindowAxis[]): GraphValue {
  return axes.reduce((partly, { taps, stride, dilation, count }, i) => {
    const places = g.plus(g.times(g.iota(taps, 1), dilation), g.times(g.iota(count), stride));
    return g.gather(partly, places, 2 + 2 * i);
  }, x);
}

const tapAxes = (axes: readonly WindowAxis[]): number[] => range(axes.length).map((i) => 2 + 2 * i);

const kernelOf = (w: GraphValue): number[] => range(rankOf(w) - 2, 2).map((axis) => fixedDim(w, axis));

/** States the pads where they are fixed, and else adds them in a Pad. An integer input's zero point is its third operand. */
const paddedConv: Expansion = (g, inputs, node) => {
  need(hasAwkwardPadding(node));
  needOpset(g, OPSET);
  const axes = windowAxes(g, inputs[0], node, kernelOf(need(filtersOf(node))));
  const pads = [...axes.map(({ begin }) => begin), ...axes.map(({ end }) => end)];
  if (pads.every((pad) => typeof pad === "number"))
    return redo(g, node, inputs, { ...UNPADDED, pads: { type: "ints", value: pads } });
  const zero = node.op === "Conv" || inputs[2] === undefined ? undefined : g.reshape(inputs[2], []);
  return redo(g, node, inputs.with(0, padded(g, inputs[0], axes, zero)), UNPADDED);
};

/** In float64, a product of the filters with the unfolded input. */
const conv: Expansion = (g, inputs, node) => {
  const [x, w, bias] = inputs;
  if (x.dtype !== "float64") return paddedConv(g, inputs, node);
  needOpset(g, OPSET);
  const kernel = kernelOf(w);
  const axes = windowAxes(g, x, node, kernel);
  const [batch, filters, groups] = [g.size(x, 0), fixedDim(w, 0), node.attributes.int("group")];
  const [depth, counts] = [g.product([fixedDim(w, 1), ...kernel]), axes.map(({ count }) => count)];
  const order = [0, 1, ...tapAxes(axes), ...tapAxes(axes).map((axis) => axis + 1)];
  const windows = g.transpose(unfolded(g, padded(g, x, axes), axes), order);
  const columns = g.reshape(windows, [batch, groups, depth, g.product(counts)]);
  const y = g.reshape(g.matMul(g.reshape(w, [groups, filters / groups, depth]), columns), [batch, filters, ...counts]);
  return g.plus(y, bias && g.perChannel(bias, w));
};

const maxPool: Expansion = (g, [x], node) => {
  need((hasAwkwardPadding(node) || isBeyondVolumes(node)) && !node.outputNames[1]);
  needOpset(g, OPSET);
  const least = g.scalar(dtypeOf(x), isFloat(x.dtype) ? -Infinity : x.dtype === "int8" ? -128 : 0);
  const axes = windowAxes(g, x, node, node.attributes.ints("kernel_shape"));
  const whole = padded(g, x, axes, least);
  if (!isBeyondVolumes(node)) return redo(g, node, [whole], UNPADDED);
  return g.reduce("Max", unfolded(g, whole, axes), tapAxes(axes), false);
};

/** The sum of each window, over the number of its taps that count. */
const averagePool: Expansion = (g, [given], node) => {
  need(given.dtype === "float64" || isBeyondVolumes(node) || hasAwkwardPadding(node));
  needOpset(g, OPSET);
  const x = given.dtype === "float64" ? given : g.cast(given, "float32");
  const axes = windowAxes(g, x, node, node.attributes.ints("kernel_shape"));
  const sums = (value: GraphValue): GraphValue => g.reduce("Sum", unfolded(g, value, axes), tapAxes(axes), false);
  const one = g.scalar(dtypeOf(x), 1);
  const ones = g.expand(one, [1, 1, ...g.sizes(x).slice(2)]);
  const [begins, ends] = (["begin", "end"] as const).map((side) => axes.map((axis) => axis[side]));
  const beyond = axes.map(({ end, reach }) => g.combine("Sub", reach, end));
  const counted = node.attributes.flag("count_include_pad")
    ? padSides(g, padSides(g, ones, begins, ends, one), range(axes.length).fill(0), beyond)
    : padded(g, ones, axes);
  return g.cast(g.over(sums(padded(g, x, axes)), g.math("Max", sums(counted), 1)), dtypeOf(given));
};

const lpPool: Expansion = (g, [x], node) => {
  need(x.dtype === "float64" || isBeyondVolumes(node) || hasAwkwardPadding(node));
  needOpset(g, OPSET);
  const [axes, p] = [windowAxes(g, x, node, node.attributes.ints("kernel_shape")), node.attributes.int("p")];
  const powers = padded(g, g.math("Pow", g.math("Abs", x), p), axes);
  return g.math("Pow", g.reduce("Sum", unfolded(g, powers, axes), tapAxes(axes), false), 1 / p);
};

export const windowCorrections: Expansions = {
  AveragePool: averagePool,
  Conv: conv,
  ConvInteger: paddedConv,
  QLinearConv: paddedConv,
  LpPool: lpPool,
  MaxPool: maxPool,
};
