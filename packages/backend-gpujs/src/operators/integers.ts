// Integers live in floats. What a float cannot hold is an error, never a rounded number.
import type { DType, Node } from "@sardonyx/core";
import { dtypeInfo, integerRange, isFloat, isInteger, resolveAxis } from "@sardonyx/core/kit";
import { dimsOf, dtypeOf, type Planner, type Translation, type Translations } from "../plan/planner.ts";
import { filled, reshaped, type Term } from "../plan/term.ts";
import { MOST_EXACT_INTEGER } from "../source/texture-size.ts";
import { literal } from "../source/writer.ts";
import { withinRange } from "./reductions.ts";

const rangeOf = (dtype: DType): number[] => integerRange(dtype).map(Number);

/** Wraps whole numbers into a narrow dtype, and makes sure that those of a wide one need no wrapping. */
function fitted(planner: Planner, whole: Term, dtype: DType, mayBeRounded: boolean): Term {
  const [least] = rangeOf(dtype);
  const period = 2 ** dtypeInfo[dtype].bits;
  const isNarrow = period < MOST_EXACT_INTEGER;
  const most = MOST_EXACT_INTEGER - 1;
  const lowest = isNarrow ? -most : Math.max(least, -most);
  const problem = `an integer falls outside ${lowest} to ${most}, which is all that gpujs keeps exactly.`;
  const exact =
    mayBeRounded || !isNarrow ? withinRange(planner, whole, [lowest, most], "BackendError", problem) : whole;
  if (!isNarrow) return exact;
  return planner.map(exact.dims, [exact], ([x], writer) => {
    const rest = writer.value(`${x} - Math.floor(${x} * ${1 / period}) * ${period}`);
    return `${rest} - isAtMost(${least + period}, ${rest}) * ${period}`;
  });
}

/** Lets an operation that is exact on whole floats serve integers too. */
export function integerArithmetic(translation: Translation): Translation {
  return (planner, node) => {
    const [term, dtype] = [translation(planner, node), dtypeOf(node.outputs[0])];
    return isFloat(dtype) ? term : fitted(planner, term, dtype, dtypeInfo[dtype].bits > 8);
  };
}

/** The bits of fraction, the least exponent and the largest value. GPUs flush what is below 2^-126, as this does. */
const HALVES: Partial<Record<DType, string>> = {
  float16: "10, -14, 65504",
  bfloat16: `7, -119, ${2 ** 128 - 2 ** 120}`,
};

function cast(planner: Planner, { inputs: [input], outputs: [output] }: Node): Term {
  const [x, from, to] = [planner.term(input), dtypeOf(input), dtypeOf(output)];
  const mapped = (formula: (element: string) => string): Term => planner.map(x.dims, [x], ([each]) => formula(each));
  if (from === to || from === "bool" || to === "float32") return x;
  if (to === "bool") return mapped((each) => `isEqual(isEqual(${each}, 0), 0)`);
  if (isFloat(to)) return mapped((each) => `narrowed(${each}, ${HALVES[to]})`);
  if (isInteger(from)) {
    const [source, target] = [rangeOf(from), rangeOf(to)];
    const holdsAll =
      target[0] <= Math.max(source[0], -MOST_EXACT_INTEGER) && target[1] >= Math.min(source[1], MOST_EXACT_INTEGER);
    return holdsAll ? x : fitted(planner, x, to, false);
  }
  const truncated = mapped((each) => `choose(isLess(Math.abs(${each}), infinity()), Math.trunc(${each}), 0)`);
  return fitted(planner, truncated, to, false);
}

/** The input, the scale and the zero point, the last two laid along the node's axis. */
function quantizationOperands(planner: Planner, { inputs: [x, scale, zero], attributes }: Node): Term[] {
  const rank = dimsOf(x).length;
  const along = (term: Term): Term => {
    if (term.dims.every((size) => size === 1)) return reshaped(term, []);
    const after = rank - 1 - resolveAxis(attributes.int("axis"), rank);
    return reshaped(term, [...term.dims, ...new Array<number>(after).fill(1)]);
  };
  return [planner.term(x), along(planner.term(scale)), zero ? along(planner.term(zero)) : filled([], 0)];
}

export const conversions: Translations = {
  Cast: cast,
  DequantizeLinear: (planner, node) =>
    planner.map(
      dimsOf(node.outputs[0]),
      quantizationOperands(planner, node),
      ([x, scale, zero]) => `(${x} - ${zero}) * ${scale}`,
    ),
  QuantizeLinear(planner, node) {
    const [least, most] = rangeOf(dtypeOf(node.outputs[0])).map(literal);
    return planner.map(dimsOf(node.outputs[0]), quantizationOperands(planner, node), ([x, scale, zero], writer) => {
      const steps = writer.value(`nearestEven(${x} / ${scale}) + ${zero}`);
      return `choose(isNotNumber(${steps}), 0, least(greatest(${steps}, ${least}), ${most}))`;
    });
  },
};
