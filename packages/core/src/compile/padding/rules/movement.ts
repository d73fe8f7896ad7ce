import type { GraphValue } from "../../../graph/index.ts";
import {
  type PadMode,
  padSourceIndex,
  padsByAxis,
  range,
  resolveAxis,
  type SliceRange,
  sliceRange,
} from "../../../ops/index.ts";
import { rangeElement } from "../../../ops/movement/range.ts";
import { dtypeOf, END, need } from "../../../passes/composer.ts";
import { isVariable, MOST, NOW, type Point } from "../lengths.ts";
import { tensorAt } from "../measure.ts";
import { fixedNumbers, numbersAt, type Rule, type Rules, sameRule } from "../padder.ts";
import { needAligned } from "./arithmetic.ts";
import { reshape } from "./reshape.ts";

const slice: Rule = (g, [x, starts, ends, axes, steps]) => {
  const [listed, strides] = [fixedNumbers(axes), fixedNumbers(steps)];
  return numbersAt(NOW, starts).reduce((sliced: GraphValue, _, i) => {
    const axis = resolveAxis(listed[i] ?? i, x.lengths.length);
    const [step, capacity] = [strides[i] ?? 1, g.capacity[axis]];
    const taken = (run: Point): SliceRange =>
      sliceRange(run.size(x.lengths[axis]), numbersAt(run, starts)[i], numbersAt(run, ends)[i], step);
    const { start, step: stride } = taken(MOST);
    if (capacity > 0 && (taken(NOW).start !== start || (stride < 0 && isVariable(g.lengths[axis])))) {
      return g.take(sliced, axis, capacity, (run) => {
        const { start: first, length } = taken(run);
        return range(length).map((index) => first + index * step);
      });
    }
    g.require(`start ${i}`, (run) => capacity === 0 || taken(run).start === start);
    const end = start + capacity * stride;
    return g.op("Slice", [sliced, ...[start, end < 0 ? -END : end, axis, stride].map((each) => g.ints([each]))]);
  }, x.value);
};

const concat: Rule = (g, parts, { attributes }) => {
  const axis = resolveAxis(attributes.int("axis"), g.lengths.length);
  const [joined] = g.same(parts);
  const lengths = parts.map((part) => part.lengths[axis]).filter((length) => length !== 0);
  if (!lengths.slice(0, -1).some(isVariable)) return joined;
  return g.take(joined, axis, g.capacity[axis], (run) => {
    let end = 0;
    return lengths.flatMap((length) => {
      end += MOST.size(length);
      return range(run.size(length), end - MOST.size(length));
    });
  });
};

const pad: Rule = (g, [x, pads, fill, axes], { attributes }) => {
  const mode = attributes.string("mode") as PadMode;
  const rank = x.lengths.length;
  const marginsAt = (run: Point): [number, number][] => padsByAxis(numbersAt(run, pads), fixedNumbers(axes), rank);
  return x.lengths.reduce((padded: GraphValue, length, axis) => {
    const [before, after] = marginsAt(MOST)[axis];
    const hasTheseMargins = (run: Point): boolean => `${marginsAt(run)[axis]}` === `${before},${after}`;
    // What comes after a variable axis must follow its real end.
    if (hasTheseMargins(NOW) && (!isVariable(length) || (after === 0 && (before === 0 || mode === "constant")))) {
      g.require(`margins ${axis}`, hasTheseMargins);
      if (before === 0 && after === 0) return padded;
      return g.same([padded, g.ints([before, after]), fill, g.ints([axis])])[0];
    }
    need(length !== 0);
    const sources = (run: Point): number[] => {
      const margins = marginsAt(run)[axis];
      return range(run.size(g.lengths[axis])).map((index) => padSourceIndex(mode, run.size(length), ...margins, index));
    };
    const taken = g.take(padded, axis, g.capacity[axis], sources);
    if (mode !== "constant") return taken;
    const isFill = g.table(`fill ${axis}`, "bool", g.capacity[axis], (run) => sources(run).map((at) => Number(at < 0)));
    const filler = fill === undefined ? g.scalar(dtypeOf(padded), 0) : g.reshape(fill.value, []);
    return g.where(g.along(isFill, axis, rank), filler, taken);
  }, x.value);
};

export const movement: Rules = {
  ...sameRule(["Reshape", "Flatten", "Squeeze", "Unsqueeze"], reshape),
  Identity: (_, [x]) => x.value,
  Transpose: (g, inputs) => g.same(inputs),
  Slice: slice,
  Concat: concat,
  Pad: pad,
  Expand(g, [x]) {
    needAligned(x.lengths, g.lengths);
    return g.expand(x.value, g.capacity);
  },
  ConstantOfShape: (g) => g.same([g.ints(g.capacity)]),
  Range: (g, [start, , delta]) =>
    g.table("range", dtypeOf(start.value), g.capacity[0], (run) => {
      const [first, step] = [start, delta].map((operand) => need(tensorAt(run, operand)).data[0]);
      return range(run.size(g.lengths[0])).map((i) => rangeElement(first, step, i));
    }),
};
