// The native engine orders two int64 wrongly when they first differ in bit 31. Both engines take sums, products, powers and
// remainders of integers through float64. Comparisons, Add, Mul, Div and Cast are sound, and the rest is made of them.
import {
  type Composer,
  dtypeInfo,
  dtypeOf,
  type Expansion,
  type Expansions,
  elementCount,
  type GraphValue,
  isFixed,
  isInteger,
  listOf,
  type Node,
  need,
  numbersOf,
  range,
} from "@sardonyx/core/kit";
import { repeat } from "../../boundary/glue.ts";
import { needOpset, redo } from "../redo.ts";
import { magnitudeOf } from "./magnitude.ts";

/** Below these, the engines' order and their float64 are exact. */
const SOUND_ORDER = 2 ** 31;
const SOUND_SUM = 2 ** 53;
/** The first opset with Mod, Where and comparisons of integers. */
const ARITHMETIC_OPSET = 10;

function needLargeInt64(g: Composer, inputs: readonly GraphValue[]): void {
  need(inputs[0].dtype === "int64" && inputs.some((input) => input && magnitudeOf(input) > SOUND_ORDER));
  needOpset(g, ARITHMETIC_OPSET);
}

const larger = (g: Composer, a: GraphValue, b: GraphValue): GraphValue => g.where(g.math("Less", a, b), b, a);
const smaller = (g: Composer, a: GraphValue, b: GraphValue): GraphValue => g.where(g.math("Less", b, a), b, a);

const extreme: Expansion = (g, inputs, { op }) => {
  needLargeInt64(g, inputs);
  return inputs.reduce((a, b) => (op === "Max" ? larger : smaller)(g, a, b));
};

const clip: Expansion = (g, inputs) => {
  needLargeInt64(g, inputs);
  const [x, low, high] = inputs;
  const raised = low ? larger(g, x, low) : x;
  return high ? smaller(g, raised, high) : raised;
};

const sign: Expansion = (g, [x]) => {
  needLargeInt64(g, [x]);
  return g.minus(g.cast(g.math("Less", 0, x), "int64"), g.cast(g.math("Less", x, 0), "int64"));
};

/** Finds the best run of 2^31 values in float64, and has the engine choose within that run alone. */
const reduceExtreme: Expansion = (g, [x, axes], node) => {
  needLargeInt64(g, [x]);
  const starts = g.minus(x, g.math("Mod", x, SOUND_ORDER));
  const [found] = redo(g, node, [g.cast(starts, "float64"), axes].slice(0, node.inputs.length), {
    keepdims: { type: "int", value: 1 },
  });
  const best = g.cast(found, "int64");
  const loser = node.op === "ReduceMax" ? best : g.plus(best, SOUND_ORDER - 1);
  return redo(g, node, node.inputs.with(0, g.where(g.math("Equal", starts, best), x, loser)));
};

/** Whether a result may pass what float64 holds, or its own dtype, where the engines saturate and ONNX's reference wraps. */
function mayLoseBits(x: GraphValue, magnitude: number): boolean {
  return isInteger(x.dtype) && magnitude >= Math.min(SOUND_SUM, 2 ** (dtypeInfo[dtypeOf(x)].bits - 1));
}

const mostTerms = ({ dims }: GraphValue): number => (isFixed(dims) ? elementCount(dims) : 2 ** 30);

/** Sums the digits of a base so small that each sum is exact. The result is int64, and wraps around. */
function sumByDigits(g: Composer, x: GraphValue, sum: (terms: GraphValue) => GraphValue): GraphValue {
  needOpset(g, ARITHMETIC_OPSET);
  const base = 2 ** Math.min(32, Math.floor(Math.log2(SOUND_SUM / mostTerms(x))));
  const total = (rest: GraphValue, magnitude: number): GraphValue => {
    if (magnitude <= base) return sum(rest);
    const high = g.over(rest, base);
    return g.plus(g.times(total(high, magnitude / base), base), sum(g.minus(rest, g.times(high, base))));
  };
  return total(g.cast(x, "int64"), magnitudeOf(x));
}

const reduceSum: Expansion = (g, [x], node) => {
  need(mayLoseBits(x, magnitudeOf(x) * mostTerms(x)));
  return g.cast(
    sumByDigits(g, x, (terms) => redo(g, node, node.inputs.with(0, terms))[0]),
    dtypeOf(x),
  );
};

const reduceMean: Expansion = (g, [x], node) => {
  need(isInteger(x.dtype) && (x.dtype === "uint64" || magnitudeOf(x) * mostTerms(x) >= SOUND_SUM));
  // ReduceSum took its axes as an input five opsets sooner.
  needOpset(g, 13);
  const listed = node.attributes.optionalInts("axes");
  const axes = listed ? g.ints(listed) : node.inputs[1];
  const attributes = node.attributes.with([["axes", undefined]]);
  const sum = sumByDigits(g, x, (terms) => g.op("ReduceSum", [terms, axes], attributes));
  const count = g.math("Max", g.over(g.op("Size", [x]), g.math("Max", g.op("Size", [sum]), 1)), 1);
  const wide = x.dtype === "uint64" ? "uint64" : "int64";
  return g.cast(g.over(g.cast(sum, wide), g.cast(count, wide)), dtypeOf(x));
};

function productAlong(g: Composer, x: GraphValue, axis: number): GraphValue {
  const ones = g.plus(g.op("ReduceSum", [g.times(x, 0), g.ints([axis])]), 1);
  const [product] = repeat(g, g.count(g.size(x, axis)), [ones], (body, index, [before]) => [
    body.op("Mul", [before, body.op("Gather", [x, body.op("Unsqueeze", [index, body.ints([0])])], { axis })]),
  ]);
  return product;
}

function reducedAxes(node: Node, x: GraphValue): number[] {
  const listed = need(listOf(node, "axes", 1));
  return listed.length > 0 || node.attributes.flag("noop_with_empty_axes") ? listed : range(need(x.dims).length);
}

const reduceProd: Expansion = (g, [x], node) => {
  need(mayLoseBits(x, Math.min(magnitudeOf(node.outputs[0]), magnitudeOf(x) ** mostTerms(x) || 1)));
  needOpset(g, 15);
  const axes = reducedAxes(node, x);
  const kept = axes.reduce((terms, axis) => productAlong(g, terms, axis), g.cast(x, "int64"));
  const isKept = node.attributes.flag("keepdims") || axes.length === 0;
  return g.cast(isKept ? kept : g.op("Squeeze", [kept, g.ints(axes)]), dtypeOf(x));
};

/** A larger exponent overflows on any base but 0, 1 and -1, whose powers the engines get right. */
const EXPONENT_BITS = 6;

/** By squaring, wherever the exponent is a small whole number. */
const power: Expansion = (g, [base, exponent], node) => {
  need(base.dtype === "int64" && magnitudeOf(base) ** magnitudeOf(exponent) >= SOUND_SUM);
  const whole = g.cast(exponent, "int64");
  const low = g.math("Mod", whole, 2 ** EXPONENT_BITS);
  const bits = Math.min(EXPONENT_BITS, Math.floor(Math.log2(magnitudeOf(exponent) || 1)) + 1);
  let [square, product] = [base, g.scalar("int64", 1)];
  for (const bit of range(bits)) {
    const isSet = g.math("Equal", g.math("Mod", g.over(low, 2 ** bit), 2), 1);
    [square, product] = [g.times(square, square), g.times(product, g.where(isSet, square, 1))];
  }
  const isSmall = g.math("Equal", g.cast(low, "float64"), g.cast(exponent, "float64"));
  return g.where(isSmall, product, redo(g, node, [base, exponent])[0]);
};

const remainder: Expansion = (g, [a, b], { attributes }) => {
  need(attributes.flag("fmod") && isInteger(a.dtype) && Math.max(magnitudeOf(a), magnitudeOf(b)) >= SOUND_SUM);
  return g.minus(a, g.times(g.over(a, b), b));
};

export const integerCorrections: Expansions = {
  Clip: clip,
  Max: extreme,
  Min: extreme,
  Mod: remainder,
  Pow: power,
  ReduceMax: reduceExtreme,
  ReduceMean: reduceMean,
  ReduceMin: reduceExtreme,
  ReduceProd: reduceProd,
  ReduceSum: reduceSum,
  Relu: (g, [x]) => larger(g, need(x.dtype === "int64" && x), g.scalar("int64", 0)),
  Sign: sign,
};

/** The least integer over -1 overflows, which kills the process or breaks the web engine. So divide by 1, and negate. */
const guardDivision: Expansion = (g, [dividend, divisor], node) => {
  need(node.opset >= 7 && (divisor.dtype === "int32" || divisor.dtype === "int64"));
  const mayBeLeast = magnitudeOf(dividend) >= 2 ** (dtypeInfo[dtypeOf(divisor)].bits - 1);
  need(mayBeLeast && (numbersOf(divisor)?.includes(-1) ?? true));
  needOpset(g, 9);
  const isMinusOne = g.math("Equal", divisor, -1);
  const [result] = redo(g, node, [dividend, g.where(isMinusOne, 1, divisor)]);
  return node.op === "Mod" ? result : g.times(result, g.where(isMinusOne, divisor, 1));
};

export const divisionGuards: Expansions = { Div: guardDivision, Mod: guardDivision };
