import type { Node } from "@sardonyx/core";
import { toNumbers } from "@sardonyx/core/kit";
import { dimsOf, type Formula, type Translation, type Translations } from "../plan/planner.ts";
import { filled, type Writer } from "../plan/term.ts";
import { literal } from "../source/writer.ts";
import { integerArithmetic } from "./integers.ts";

function mapped(formula: Formula): Translation {
  return (planner, { inputs, outputs }) =>
    planner.map(
      dimsOf(outputs[0]),
      inputs.map((input) => planner.term(input)),
      formula,
    );
}

const call = (name: string): Translation => mapped((elements) => `${name}(${elements.join(", ")})`);

/** The coefficients start with the constant one. */
function polynomial(writer: Writer, x: string, coefficients: readonly number[]): string {
  return coefficients.map(literal).reduceRight((higher, next) => writer.value(`${higher} * ${x} + ${next}`));
}

/** An odd function: its series near zero, where the other form would cancel, and `far` of the magnitude elsewhere. */
function odd(series: readonly number[], far: (size: string, writer: Writer) => string): Translation {
  return mapped(([x], writer) => {
    const size = writer.value(`Math.abs(${x})`);
    const near = polynomial(writer, writer.value(`${x} * ${x}`), series);
    const magnitude = writer.value(far(writer.value(`least(${size}, 10)`), writer));
    return `choose(isLess(${size}, 0.25), ${x} * ${near}, choose(isLess(${x}, 0), -${magnitude}, ${magnitude}))`;
  });
}

const ERF_SERIES = [1, -1 / 3, 1 / 10, -1 / 42, 1 / 216].map((each) => (each * 2) / Math.sqrt(Math.PI));
/** Abramowitz and Stegun's formula 7.1.26. */
const ERF_TAIL = [0, 0.254829592, -0.284496736, 1.421413741, -1.453152027, 1.061405429];

/** pow() goes through a logarithm, and loses digits that these keep. */
const EXACT_POWERS = new Map<number, Formula>([
  [2, ([x]) => `${x} * ${x}`],
  [3, ([x]) => `${x} * ${x} * ${x}`],
]);

function powerFormula({ inputs: [, exponent] }: Node): Formula {
  const exact = exponent?.constant?.elementCount === 1 && EXACT_POWERS.get(toNumbers(exponent.constant.tensor)[0]);
  return exact || (([a, b]) => `power(${a}, ${b})`);
}

export const elementwise: Translations = {
  Abs: integerArithmetic(call("Math.abs")),
  Add: integerArithmetic(mapped(([a, b]) => `${a} + ${b}`)),
  And: call("least"),
  Ceil: call("Math.ceil"),
  Clip(planner, { inputs: [x, low, high] }) {
    const bounds = [low ? planner.term(low) : filled([], -Infinity), high ? planner.term(high) : filled([], Infinity)];
    return planner.map(dimsOf(x), [planner.term(x), ...bounds], ([y, a, b]) => `least(greatest(${y}, ${a}), ${b})`);
  },
  Div: mapped(([a, b]) => `${a} / ${b}`),
  Equal: call("isEqual"),
  Erf: odd(ERF_SERIES, (size, writer) => {
    const tail = polynomial(writer, writer.value(`1 / (${size} * 0.3275911 + 1)`), ERF_TAIL);
    return `1 - ${tail} * exponential(-${size} * ${size})`;
  }),
  Exp: call("exponential"),
  Floor: call("Math.floor"),
  Greater: mapped(([a, b]) => `isLess(${b}, ${a})`),
  GreaterOrEqual: mapped(([a, b]) => `isAtMost(${b}, ${a})`),
  IsNaN: call("isNotNumber"),
  Less: call("isLess"),
  LessOrEqual: call("isAtMost"),
  Log: call("logarithm"),
  Max: call("greatest"),
  Min: call("least"),
  Mul: integerArithmetic(mapped(([a, b]) => `${a} * ${b}`)),
  Neg: integerArithmetic(mapped(([x]) => `-${x}`)),
  Not: mapped(([x]) => `isEqual(${x}, 0)`),
  Or: call("greatest"),
  Pow: (planner, node) => mapped(powerFormula(node))(planner, node),
  Reciprocal: mapped(([x]) => `1 / ${x}`),
  Relu: mapped(([x]) => `greatest(${x}, 0)`),
  Round: call("nearestEven"),
  Sigmoid: mapped(([x]) => `1 / (exponential(-${x}) + 1)`),
  Sign: mapped(([x]) => `choose(isLess(${x}, 0), -1, choose(isLess(0, ${x}), 1, ${x}))`),
  Sqrt: call("squareRoot"),
  Sub: integerArithmetic(mapped(([a, b]) => `${a} - ${b}`)),
  Tanh: odd([1, -1 / 3, 2 / 15, -17 / 315, 62 / 2835], (size) => `1 - 2 / (exponential(${size} * 2) + 1)`),
  Where: call("choose"),
  Xor: mapped(([a, b]) => `Math.abs(${a} - ${b})`),
};
