// The dims of results, for the operators whose rule is more than arithmetic once a size is a variable. Each guesses the
// usual case, which keeps sizes as plain expressions. Without the guess, the host computes the size in each run.
import { elementCount, sliceRange as fixedSliceRange, type GraphValue, isFloat, type Node } from "@sardonyx/core/kit";
import type { View } from "../../program/view.ts";
import {
  ceilDivide,
  countOf,
  derived,
  divideExactly,
  estimateOf,
  floorDivide,
  isAtLeast,
  isVariable,
  larger,
  minus,
  phaseOf,
  plus,
  type Size,
  type Sizes,
  smaller,
  times,
} from "../../sizes/size.ts";
import { broadcastSizes } from "../broadcasting.ts";
import { type Layout, needsFixed } from "../layout.ts";
import type { Sliding, WindowAt } from "../windows.ts";

/** Exporters write "to the end" as the largest int32 or int64. */
const UNBOUNDED = 2 ** 31 - 1;
/** Stands in for a variable size, to read a window's settings. No window is larger. */
const AMPLE_SIZE = 2 ** 30;

/** Where a bound of a forward Slice lies, if the side that it counts from is known or can be guessed. */
function placeOf(layout: Layout, bound: Size, size: Size): Size | undefined {
  if (!isVariable(bound) && Math.abs(bound) >= UNBOUNDED) return bound < 0 ? 0 : size;
  if (bound === 0) return 0;
  const isFromEnd = estimateOf(bound) < 0;
  const side = isFromEnd ? minus(-1, bound) : bound;
  if (!isAtLeast(side, 0) && (phaseOf(bound) > 0 || !layout.assume(side))) return undefined;
  return isFromEnd ? larger(plus(bound, size), 0) : smaller(bound, size);
}

export function sliceRange(
  layout: Layout,
  size: Size,
  start: Size,
  end: Size,
  step: Size,
): Record<"start" | "length" | "step", Size> {
  if (!isVariable(step) && step > 0) {
    const [first, last] = [start, end].map((bound) => placeOf(layout, bound, size));
    if (first !== undefined && last !== undefined && step < UNBOUNDED)
      return { start: first, step, length: ceilDivide(first === 0 ? last : larger(minus(last, first), 0), step) };
  }
  const isWhole =
    !isVariable(start) && !isVariable(end) && (start === -1 || start >= UNBOUNDED) && Math.abs(end) >= UNBOUNDED;
  if (step === -1 && isWhole) return { start: minus(size, 1), step, length: size };
  layout.require(minus(times(step, step), 1), ["one of its steps is 0."]);
  const part = (name: "start" | "length" | "step", least = 0): Size =>
    derived(
      `slice ${name}`,
      [size, start, end, step],
      (n, a, b, by) => fixedSliceRange(Math.max(n, 0), a, b, by || 1)[name],
      least,
    );
  return {
    start: part("start"),
    length: part("length"),
    step: !isVariable(step) && Math.abs(step) < UNBOUNDED ? step : part("step", -Infinity),
  };
}

/** The dims of a Concat off its axis. As in onnxruntime, a part that adds nothing need not match the others. */
export function concatenatedAcross(layout: Layout, parts: readonly View[], axis: number): Sizes {
  const lengths = parts.map(({ dims }) => dims[axis]);
  const across = parts[0].dims.map((_, each) => {
    const sizes = parts.map(({ dims }) => dims[each]);
    if (each === axis || sizes.every((size) => size === sizes[0])) return sizes[0];
    const sure = lengths.findIndex((length, i) => isAtLeast(length, 1) && !isVariable(sizes[i]));
    if (sure >= 0) return sizes[sure];
    if (layout.assume(minus(lengths[lengths.length - 1], 1))) return sizes[sizes.length - 1];
    const firstFilled = (...all: number[]): number =>
      all.slice(0, parts.length).at(all.slice(parts.length).findIndex(Boolean)) ?? 0;
    return derived("first filled", [...sizes, ...lengths], firstFilled);
  });
  for (const { dims } of parts) {
    const message = ["a part has the dims ", dims, ", expected ", across.with(axis, dims[axis]), "."];
    for (const [each, size] of dims.entries())
      if (each !== axis) layout.requireEqual(times(minus(size, across[each]), dims[axis]), 0, message);
  }
  return across;
}

/** Reshape's rule on numbers. It gives something for any, and the caller checks the count. */
function resolvedShape(target: readonly number[], from: readonly number[], allowsZero: boolean): number[] {
  const isCopied = (axis: number): boolean => target[axis] === 0 && !allowsZero;
  const whole = elementCount(from.filter((_, axis) => !isCopied(axis)));
  const part = elementCount(target.filter((size, axis) => size !== -1 && !isCopied(axis)));
  const missing = part === 0 ? 0 : Math.floor(whole / part);
  return target.map((size, axis) => Math.max(isCopied(axis) ? (from[axis] ?? 0) : size === -1 ? missing : size, 0));
}

export function reshaped(layout: Layout, { inputs, attributes }: Node): Sizes {
  const from = layout.view(inputs[0]).dims;
  const target = layout.sizesOf(inputs[1]);
  const allowsZero = attributes.flag("allowzero");
  const message = ["the dims ", from, " cannot take the shape ", target, "."];
  const isCopied = (axis: number): boolean => target[axis] === from[axis] || (target[axis] === 0 && !allowsZero);
  const least = allowsZero && !target.includes(-1) ? 0 : 1;
  const doubtful = target.filter((size, axis) => isVariable(size) && !isCopied(axis));
  let dims: Sizes;
  if (layout.assume(...doubtful.map((size) => minus(size, least)))) {
    const whole = countOf(from.filter((_, axis) => !isCopied(axis)));
    const part = countOf(target.filter((size, axis) => size !== -1 && !isCopied(axis)));
    const missing = (): Size => divideExactly(whole, part) ?? floorDivide(whole, part);
    dims = target.map((size, axis) => (isCopied(axis) ? (from[axis] ?? -1) : size === -1 ? missing() : size));
  } else {
    const resolve = (all: number[]): number[] =>
      resolvedShape(all.slice(0, target.length), all.slice(target.length), allowsZero);
    const label = `shape of ${target.length} ${allowsZero}`;
    dims = target.map((size, axis) =>
      !isVariable(size) && size > 0
        ? size
        : derived(`${label} at ${axis}`, [...target, ...from], (...all) => resolve(all)[axis]),
    );
    for (const size of target) layout.require(plus(size, 1), message);
    layout.require(
      derived("one size to find", target, (...all) => (all.indexOf(-1) === all.lastIndexOf(-1) ? 0 : -1), -1),
      message,
    );
  }
  for (const size of dims) if (!isVariable(size)) layout.require(size, message);
  layout.requireEqual(countOf(dims), countOf(from), message);
  return dims;
}

/** The dims of an Expand or a ConstantOfShape, which no region bounds. */
export function filled(layout: Layout, { outputs }: Node, shape: GraphValue | undefined, from: Sizes): Sizes {
  const given = layout.sizesOf(shape);
  for (const size of given) layout.require(size, ["no tensor can have the shape ", given, "."]);
  const dims = broadcastSizes(layout, [from, given.map((size) => larger(size, 0))]);
  // Kernels loop over the other axes of an empty tensor too.
  const looped = derived("looped", dims, (...all) => elementCount(all.map((size) => size || 1)));
  layout.checkSize(outputs[0].dtype ?? "uint8", looped);
  return dims;
}

export function rangeLength(layout: Layout, { inputs }: Node): Size {
  const dtype = inputs[0]?.dtype ?? null;
  const views = inputs.map((input) => layout.view(input));
  const [start, limit, delta] = isFloat(dtype)
    ? layout.open.measure(views, 3, (all) => all.map(({ data }) => Number(data[0])))
    : inputs.map((input) => layout.sizesOf(input)[0]);
  if (!isVariable(delta) && delta !== 0) {
    const distance = times(minus(limit, start), Math.sign(delta));
    const isUsual = phaseOf(distance) === 0 && layout.assume(distance);
    return ceilDivide(isUsual ? distance : larger(distance, 0), Math.abs(delta));
  }
  layout.require(
    derived("not 0", [delta], (each) => (each === 0 ? -1 : 0), -1),
    ["its delta is 0."],
  );
  const round = dtype === "float32" ? Math.fround : Number;
  return derived(
    `range of ${dtype}`,
    [start, limit, delta],
    (a, b, step) => (step && Math.max(Math.ceil(round(b - a) / step), 0)) || 0,
  );
}

export function sliding(layout: Layout, { op, attributes }: Node, space: Sizes, windowAt: WindowAt): Sliding {
  if (attributes.ints("output_shape", []).length > 0) needsFixed("the input's dims, beside an output_shape,");
  const ample = space.map((size) => (isVariable(size) ? AMPLE_SIZE : size));
  const window = windowAt([1, 1, ...ample]);
  const autoPad = attributes.string("auto_pad", "");
  const fitted = space.map((input, axis): [begin: Size, output: Size] => {
    const [stride, begin, end] = [window.strides[axis], window.padsBegin[axis], window.padsEnd[axis]];
    const extent = (window.kernel[axis] - 1) * window.dilations[axis] + 1;
    if (!isVariable(input)) return [begin, window.output[axis]];
    if (op === "ConvTranspose") {
      const output = plus(window.output[axis], times(minus(input, AMPLE_SIZE), stride));
      layout.require(minus(output, 1), ["the output would have size ", output, ` on axis ${axis + 2}.`]);
      return [begin, output];
    }
    if (autoPad.startsWith("SAME")) {
      const output = ceilDivide(input, stride);
      const padding = larger(minus(plus(times(minus(output, 1), stride), extent), input), 0);
      return [(autoPad === "SAME_UPPER" ? floorDivide : ceilDivide)(padding, 2), output];
    }
    const spare = plus(input, begin + end - extent);
    const message = [
      `the window spans ${extent} on axis ${axis + 2}, but the padded input has `,
      plus(spare, extent),
      ".",
    ];
    const roundsUp = attributes.flag("ceil_mode");
    if (!op.endsWith("Pool")) layout.require(spare, message);
    else if ((roundsUp && end + stride > extent) || !layout.assume(spare)) {
      const sizeFor = (size: number): number => {
        try {
          return windowAt([1, 1, ...ample.with(axis, size)]).output[axis];
        } catch {
          return -1;
        }
      };
      const output = derived(`pool ${[stride, begin, end, extent, roundsUp]}`, [input], sizeFor, -1);
      layout.require(output, message);
      return [begin, output];
    }
    return [begin, plus((roundsUp ? ceilDivide : floorDivide)(spare, stride), 1)];
  });
  return { ...window, padsBegin: fitted.map(([begin]) => begin), output: fitted.map(([, output]) => output) };
}
