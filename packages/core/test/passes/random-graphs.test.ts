import { expect, test } from "vitest";
import { range, traitsOf } from "../../src/ops/index.ts";
import { lowerGraph, optimizeGraph } from "../../src/passes/index.ts";
import { toNumbers } from "../../src/tensor/index.ts";
import { expectSameOutputs, noise, runGraph, sample } from "../support/passes.ts";

const GRAPHS = Number(process.env.SARDONYX_RANDOM_GRAPHS ?? 60);

function randomFrom(seed) {
  let state = seed;
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((Math.imul(state ^ (state >>> 15), 2246822519) >>> 0) / (2 ** 32 / count));
  };
  const pick = (items) => items[below(items.length)];
  const shuffled = (items) => items.reduce((sofar, item) => sofar.toSpliced(below(sofar.length + 1), 0, item), []);
  return { below, pick, shuffled };
}

/** Each adds a node or a few to `x`, whose real dims are `dims`, or gives nothing where it does not fit. */
function stepsFor(g, { below, pick, shuffled }, x, dims) {
  const rank = dims.length;
  const axis = below(rank);
  const weight = (...shape) => g.constant(noise(shape, below(99)));
  const broadcasting = () => weight(...dims.map((dim, i) => (i === pick([1, axis]) ? dim : 1)).slice(below(rank)));
  const spatial = (value) => range(rank - 2).map(value);
  const pads = () => [0, 1].flatMap(() => [0, 0, ...spatial(() => below(2))]);
  const padded = () =>
    below(2) ? x : g.op("Pad", [x, g.ints(pads())], { mode: pick(["constant", "constant", "edge"]) });
  const window = () => spatial((_, i) => 1 + below(Math.min(dims[i + 2], 3)));
  const channels = () => weight(dims[1]);
  return [
    () => g.op("Transpose", [x], { perm: shuffled(range(rank)) }),
    () => g.op("Transpose", [x]),
    () => g.reshape(x, shuffled(g.sizes(x))),
    () => g.op("Reshape", [x, g.ints([0, -1])]),
    () => g.op("Flatten", [x], { axis }),
    () => rank < 5 && g.unsqueeze(x, axis),
    () => rank > 1 && dims[axis] === 1 && g.op("Squeeze", [x, g.ints([axis - rank])]),
    () => g.slice(x, axis, below(dims[axis]), pick([undefined, dims[axis]]), 1 + below(2)),
    () => g.slice(x, axis, -1, -99, -1 - below(2)),
    () => dims[axis] < 6 && g.concat([x, g.math("Neg", x)], axis),
    () => dims[axis] > 1 && pick(g.node("Split", [x], { axis, num_outputs: 2 }, 2).outputs),
    () => g.math(pick(["Relu", "Tanh", "Identity", "Softsign", "HardSwish", "Softplus"]), x),
    () => g.math(pick(["Add", "Sub", "Mul"]), ...shuffled([x, broadcasting()])),
    () => g.math(pick(["Add", "Mul", "Div"]), x, pick([1, 2])),
    () => g.cast(g.cast(x, "float64"), "float32"),
    () => rank > 1 && g.unsqueeze(g.reduce(pick(["Mean", "Max"]), x, [axis], false), below(rank)),
    () => rank > 1 && g.plus(g.matMul(x, weight(dims.at(-1), 3)), pick([undefined, weight(3)])),
    () => rank > 1 && g.op("BatchNormalization", [x, channels(), channels(), channels(), g.math("Exp", channels())]),
    () => rank > 2 && g.op("Conv", [padded(), weight(2, dims[1], ...window()), pick([undefined, weight(2)])]),
    () => rank > 2 && g.op(pick(["AveragePool", "MaxPool"]), [padded()], { kernel_shape: window() }),
  ];
}

/** The same seed makes the same choices whether or not the input's dims are open, so a fixed twin tells the real dims. */
function randomGraph(seed, isOpen) {
  const realDims = [];
  const build = (declared) =>
    sample((g, input) => {
      const random = randomFrom(seed);
      const dims = range(2 + random.below(3)).map(() => 1 + random.below(4));
      const names = dims.map((dim, axis) => random.pick([dim, `d${axis}`, null]));
      const values = [input(dims, declared ? names : dims)];
      while (values.length < 14) {
        const index = Math.max(0, values.length - random.pick([1, 1, 1, 1, 2]));
        realDims[index] ??= values[index].dims;
        const next = random.pick(stepsFor(g, random, values[index], realDims[index]))();
        if (next && !values.includes(next)) values.push(next);
      }
      return [values[1 + random.below(12)], values.at(-1)].map((value) => g.op("Identity", [value]));
    });
  const twin = build(false);
  return isOpen ? build(true) : twin;
}

test.each(["fixed", "open"])(
  "random graphs with %s dims mean the same when optimised and lowered",
  async (kind) => {
    for (const seed of range(GRAPHS)) {
      const given = randomGraph(seed, kind === "open");
      const outputs = await runGraph(given.graph, given.feeds);
      const tolerance = 1e-5 * Math.max(10, ...outputs.flatMap(toNumbers).map(Math.abs));
      const optimized = optimizeGraph(given.graph);
      const lowered = lowerGraph(optimized);
      expect(optimizeGraph(optimized).nodes.length, `seed ${seed}`).toBe(optimized.nodes.length);
      expect(
        lowered.nodes.filter((node) => !traitsOf(node).isCanonical),
        `seed ${seed}`,
      ).toEqual([]);
      for (const changed of [optimized, lowered]) await expectSameOutputs(given, changed, tolerance);
    }
  },
  120_000,
);
