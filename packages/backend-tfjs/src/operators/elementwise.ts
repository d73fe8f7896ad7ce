import type { Node } from "@sardonyx/core";
import { isInteger, toNumbers } from "@sardonyx/core/kit";
import { exactFloats } from "../layout/host.ts";
import {
  abs,
  add,
  binary,
  convert,
  divide,
  floor,
  indicator,
  multiply,
  select,
  subtract,
  unary,
} from "../layout/math.ts";
import { table, type View } from "../layout/view.ts";
import { sign, throughFloats, truncate, wholeQuotient } from "./integers.ts";
import { outputDType, type Translation, type Translations } from "./translation.ts";

const SAME_NAME =
  "Acos Acosh Asin Asinh Atan Atanh Ceil Cos Cosh Erf Exp Floor Log Reciprocal Sigmoid Sin Sinh Sqrt Tan Tanh";

const ofOne =
  (kernel: string): Translation =>
  ([x]) =>
    unary(kernel, x);
const ofTwo =
  (kernel: string): Translation =>
  ([a, b]) =>
    binary(kernel, a, b);

/** Some engines compare no bools. */
function comparison(kernel: string): Translation {
  const comparable = (x: View): View => (x.slot.type === "bool" ? convert(x, "float32") : x);
  return ([a, b]) => binary(kernel, comparable(a), comparable(b));
}

/** Halves go to the even neighbour, which not every engine's Round does. */
export function roundToEven(x: View): View {
  const below = floor(x);
  const fraction = subtract(x, below);
  const isOdd = indicator("NotEqual", below, multiply(floor(multiply(below, 0.5)), 2));
  return add(below, add(indicator("Greater", fraction, 0.5), multiply(indicator("Equal", fraction, 0.5), isOdd)));
}

function power([base, exponent]: readonly View[], node: Node): View {
  const constant = node.inputs[1]?.constant;
  const isSquare = exponent.dims.length === 0 && constant !== undefined && toNumbers(constant.tensor)[0] === 2;
  return isSquare ? multiply(base, base) : binary("Pow", base, exponent);
}

/** An engine's power of whole numbers may be off in its last bits, so only a result that is far from whole is cut. */
function wholePower(inputs: readonly View[], node: Node): View {
  const result = power(inputs, node);
  const isWhole = binary(
    "LogicalAnd",
    binary("Equal", inputs[1], floor(inputs[1])),
    binary("GreaterEqual", inputs[1], 0),
  );
  return select(isWhole, roundToEven(result), truncate(result));
}

function modulo([a, b]: readonly View[], node: Node): View {
  const rest = isInteger(outputDType(node))
    ? subtract(a, multiply(wholeQuotient(a, b), b))
    : multiply(sign(a), binary("Mod", abs(a), abs(b)));
  if (node.attributes.flag("fmod")) return rest;
  return select(binary("Less", multiply(sign(rest), sign(b)), 0), add(rest, b), rest);
}

const isNotNumber = (x: View): View => unary("IsNan", x, {}, "bool");

function extreme(kernel: "Maximum" | "Minimum", a: View, b: View): View {
  const result = binary(kernel, a, b);
  if (!a.trace.engine.dropsNaN) return result;
  return select(
    binary("LogicalOr", isNotNumber(a), isNotNumber(b)),
    table(a.trace, "float32", [], [Number.NaN]),
    result,
  );
}

function clip([x, least, most]: readonly View[]): View {
  const raised = least ? binary("Maximum", x, least) : x;
  return most ? binary("Minimum", raised, most) : raised;
}

export const elementwise: Translations = {
  ...Object.fromEntries(SAME_NAME.split(" ").map((name) => [name, ofOne(name)])),
  Abs: throughFloats(ofOne("Abs")),
  Add: throughFloats(ofTwo("Add")),
  And: ofTwo("LogicalAnd"),
  Clip: clip,
  Div: throughFloats(([a, b], node) => (isInteger(outputDType(node)) ? wholeQuotient(a, b) : divide(a, b))),
  Equal: comparison("Equal"),
  Greater: comparison("Greater"),
  GreaterOrEqual: comparison("GreaterEqual"),
  IsNaN: ([x]) => isNotNumber(x),
  Less: comparison("Less"),
  LessOrEqual: comparison("LessEqual"),
  Max: throughFloats(([a, b]) => extreme("Maximum", a, b)),
  Min: throughFloats(([a, b]) => extreme("Minimum", a, b)),
  Mod: throughFloats(modulo),
  Mul: throughFloats(ofTwo("Multiply")),
  Neg: throughFloats(ofOne("Neg")),
  Not: ([x]) => unary("LogicalNot", x),
  Or: ofTwo("LogicalOr"),
  Pow: throughFloats((inputs, node) => (isInteger(outputDType(node)) ? wholePower : power)(inputs, node)),
  Relu: throughFloats(ofOne("Relu")),
  Round: ([x]) => roundToEven(x),
  Sign: throughFloats(([x]) => select(isNotNumber(x), x, sign(x))),
  Sub: throughFloats(ofTwo("Sub")),
  Where: ([mask, chosen, other]) => select(mask, chosen, other),
  Xor: ([a, b]) => binary("NotEqual", exactFloats(a), exactFloats(b)),
};
