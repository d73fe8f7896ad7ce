import { elementCount, type GraphValue, range, tensorOf } from "@sardonyx/core/kit";
import { ANY_DTYPES, alone, dimsOf, dtypeOf, type Generators, NUMBER_DTYPES, type Sketch } from "./sketch.ts";

const FAR = 2n ** 63n - 1n;

export function transpose(s: Sketch, x: GraphValue): GraphValue {
  return s.op("Transpose", [x], { perm: s.maybe(() => s.random.shuffle(range(dimsOf(x).length)), 0.9) });
}

export function reshape(s: Sketch, x: GraphValue): GraphValue {
  const { random } = s;
  let left = elementCount(dimsOf(x));
  const dims = range(random.int(0, 3)).map(() => {
    const size = random.pick(range(Math.min(left, 40), 1).filter((divisor) => left % divisor === 0));
    left /= size;
    return size;
  });
  return s.op("Reshape", [x, s.ints(random.shuffle([...dims, random.chance() ? -1 : left]))]);
}

/** Flattens the last axes as exporters do, by arithmetic on the shape. */
export function reshapeByShape(s: Sketch, x: GraphValue): GraphValue {
  const shape = s.op("Shape", [x]);
  const kept = range(s.random.int(0, dimsOf(x).length - 1)).map((axis) =>
    s.op("Unsqueeze", [s.op("Gather", [shape, s.scalar("int64", axis)]), s.ints([0])]),
  );
  return s.op("Reshape", [x, s.op("Concat", [...kept, s.ints([-1])], { axis: 0 })]);
}

/** Never empty, though its bounds may be negative or far past the end. */
export function slice(s: Sketch, x: GraphValue): GraphValue {
  const { random } = s;
  const axes = random.axes(dimsOf(x).length);
  const bounds = axes.map((axis) => {
    const size = dimsOf(x).at(axis) ?? 1;
    const [low, high] = random.ints(2, 0, size - 1).sort((a, b) => a - b);
    const step = random.pick([1, 1, 1, 2, 3, -1, -2]);
    if (step > 0) return [random.spell(low, size), high === size - 1 ? FAR : random.spell(high + 1, size), step];
    return [random.spell(high, size), low === 0 ? -FAR : random.spell(low - 1, size), step];
  });
  const [starts, ends, steps] = range(3).map((part) => s.ints(bounds.map((bound) => bound[part])));
  return s.op("Slice", [x, starts, ends, s.ints(axes), steps]);
}

export function pad(s: Sketch, x: GraphValue): GraphValue {
  const { random } = s;
  const [dims, mode] = [dimsOf(x), random.pick(["constant", "constant", "reflect", "edge", "wrap"])];
  const pads = [...dims, ...dims].map((size) => {
    const least = mode === "constant" && size > 2 ? -1 : 0;
    return random.chance() ? 0 : random.int(least, mode === "constant" || mode === "edge" ? 2 : Math.min(size - 1, 2));
  });
  const value = mode === "constant" ? s.maybe(() => s.weight(dtypeOf(x), [])) : undefined;
  return s.op("Pad", [x, s.ints(pads), value], { mode });
}

function indices(s: Sketch, dims: readonly number[], size: number): GraphValue {
  return s.operand(s.random.pick(["int64", "int64", "int32"]), dims, [-size, size - 1]);
}

export function gather(s: Sketch, x: GraphValue): GraphValue {
  const axis = s.random.axis(dimsOf(x).length);
  return s.op("Gather", [x, indices(s, s.random.dims(s.random.int(0, 2), 12), dimsOf(x).at(axis) ?? 1)], { axis });
}

function gatherElements(s: Sketch, x: GraphValue): GraphValue {
  const [dims, axis] = [dimsOf(x), s.random.axis(dimsOf(x).length)];
  const taken = dims.map((size) => s.random.int(1, size)).with(axis, s.random.size(9));
  return s.op("GatherElements", [x, indices(s, taken, dims.at(axis) ?? 1)], { axis });
}

function coordinates(s: Sketch, count: number, sizes: readonly number[]): GraphValue {
  const draw = (): number[] => range(count).flatMap(() => sizes.map((size) => s.random.int(-size, size - 1)));
  return s.fed(() => tensorOf("int64", [count, sizes.length], draw()));
}

function gatherND(s: Sketch, x: GraphValue): GraphValue {
  const sizes = dimsOf(x).slice(0, s.random.int(1, dimsOf(x).length));
  return s.op("GatherND", [x, coordinates(s, s.random.size(9), sizes)]);
}

/** Updates may meet at one place, so only reductions have a defined result. */
function scatter(s: Sketch, x: GraphValue): GraphValue {
  const { random } = s;
  const [dims, count, reduction] = [dimsOf(x), random.size(5), random.pick(["add", "max", "min"])];
  if (random.chance()) {
    const depth = random.int(1, dims.length);
    const updates = s.input(dtypeOf(x), [count, ...dims.slice(depth)]);
    const attributes = count > 1 ? { reduction } : {};
    return s.op("ScatterND", [x, coordinates(s, count, dims.slice(0, depth)), updates], attributes);
  }
  const axis = random.axis(dims.length);
  const [taken, size] = [dims.with(axis, count), dims.at(axis) ?? 1];
  const attributes = { axis, reduction: count > 1 ? reduction : undefined };
  return s.op("ScatterElements", [x, indices(s, taken, size), s.input(dtypeOf(x), taken)], attributes);
}

export function concat(s: Sketch, x: GraphValue): GraphValue {
  const axis = s.random.axis(dimsOf(x).length);
  const others = range(s.random.int(1, 3)).map(() =>
    s.random.chance(0.2) ? x : s.operand(dtypeOf(x), dimsOf(x).with(axis, s.random.size(9))),
  );
  return s.op("Concat", s.random.shuffle([x, ...others]), { axis });
}

export function split(s: Sketch, x: GraphValue): readonly GraphValue[] {
  const axis = s.random.axis(dimsOf(x).length);
  const size = dimsOf(x).at(axis) ?? 1;
  const cuts = [...new Set([0, size, ...s.random.ints(2, 0, size)])].sort((a, b) => a - b);
  const sizes = cuts.slice(1).map((cut, i) => cut - cuts[i]);
  return s.node("Split", [x, s.ints(sizes)], { axis }, sizes.length).outputs;
}

function expand(s: Sketch): GraphValue {
  const dims = s.random.dims(s.random.int(1, 5));
  return s.op("Expand", [s.input(s.random.pick(ANY_DTYPES), s.random.narrowed(dims)), s.ints(s.random.narrowed(dims))]);
}

function shuffleBlocks(s: Sketch): GraphValue {
  const [batch, channels, height, width] = s.random.ints(4, 1, 4);
  const blocksize = s.random.int(2, 3);
  if (s.random.chance(0.3)) {
    return s.op("SpaceToDepth", [s.input("float32", [batch, channels, height * blocksize, width * blocksize])], {
      blocksize,
    });
  }
  const x = s.input("float32", [batch, channels * blocksize ** 2, height, width]);
  return s.op("DepthToSpace", [x], { blocksize, mode: s.random.pick(["DCR", "CRD"]) });
}

/** Tensors without elements, which an empty batch or a new cache brings. */
function empty(s: Sketch): GraphValue {
  const [rows, columns] = s.random.ints(2, 1, 5);
  const x = s.input("float32", [rows, 0]);
  return s.random.pick([
    () => s.op("Concat", [x, s.input("float32", [rows, columns])], { axis: 1 }),
    () => s.op("MatMul", [x, s.input("float32", [0, columns])]),
    () => s.op("ReduceSum", [x, s.ints([1])]),
    () => s.op("Add", [x, s.input("float32", [rows, 1])]),
    () => s.op("Transpose", [x]),
  ])();
}

export const movementGenerators: Generators = {
  Transpose: alone(transpose, ANY_DTYPES),
  Reshape: alone((s, x) => s.random.pick([reshape, reshapeByShape])(s, x), ANY_DTYPES),
  Slice: alone(slice, ANY_DTYPES),
  Pad: alone(pad, [...NUMBER_DTYPES, "uint8"], 1, 4),
  Gather: alone(gather, ANY_DTYPES),
  GatherElements: alone(gatherElements, ANY_DTYPES),
  GatherND: alone(gatherND, ANY_DTYPES),
  Scatter: alone(scatter, NUMBER_DTYPES),
  Concat: alone(concat, ANY_DTYPES),
  Split: (s) => split(s, s.input(s.random.pick(ANY_DTYPES))),
  Expand: expand,
  Tile: alone((s, x) => s.op("Tile", [x, s.ints(s.random.ints(dimsOf(x).length, 1, 2))]), ANY_DTYPES, 1, 4),
  Trilu: alone(
    (s, x) => s.op("Trilu", [x, s.scalar("int64", s.random.int(-3, 3))], { upper: s.random.chance() }),
    NUMBER_DTYPES,
    2,
  ),
  DepthToSpace: shuffleBlocks,
  Empty: empty,
};
