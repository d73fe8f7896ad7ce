import { quote } from "../../errors/index.ts";
import { type Fact, tensorFact } from "../../graph/index.ts";
import type { Dim } from "../../tensor/index.ts";
import type { RuleContext } from "../definition.ts";
import { badAttribute, broadcastDims, mismatch, range, unifyDim } from "../dims.ts";

/** An equation with one label for each axis. Those that an ellipsis stands for are numerals, counted from the last. */
export interface Equation {
  readonly inputs: readonly (readonly string[])[];
  readonly output: readonly string[];
}

const ELLIPSIS = "...";
const TERM = /^[a-zA-Z]*(\.\.\.[a-zA-Z]*)?$/;

function labelsOf(term: string, spanned: number): string[] {
  const [before, after] = term.split(ELLIPSIS);
  return after === undefined ? [...before] : [...before, ...range(spanned).map(String).reverse(), ...after];
}

/** Without an arrow, the output has the ellipsis and then the letters that come once, in alphabetical order. */
function impliedOutput(terms: readonly string[]): string {
  const letters = terms.join("").replaceAll(".", "");
  const single = [...new Set(letters)].filter((letter) => letters.indexOf(letter) === letters.lastIndexOf(letter));
  return ELLIPSIS + single.sort().join("");
}

export function parseEquation(equation: string, ranks: readonly number[]): Equation {
  const refuse = (problem: string): never => badAttribute(`the equation ${quote(equation)} ${problem}.`);
  const [left, right, extra] = equation.replace(/\s/g, "").split("->");
  const terms = left.split(",");
  if (extra !== undefined || ![...terms, right ?? ""].every((term) => TERM.test(term))) refuse("is malformed");
  if (terms.length !== ranks.length) refuse(`has ${terms.length} operands, but the node has ${ranks.length}`);
  let mostSpanned = 0;
  const inputs = terms.map((term, i) => {
    const spanned = ranks[i] - term.replace(ELLIPSIS, "").length;
    if (spanned < 0 || (spanned > 0 && !term.includes(ELLIPSIS))) {
      mismatch(`its input ${i} has rank ${ranks[i]}, which does not fit the term ${quote(term)}.`);
    }
    mostSpanned = Math.max(mostSpanned, spanned);
    return labelsOf(term, spanned);
  });
  const output = labelsOf(right ?? impliedOutput(terms), mostSpanned);
  if (new Set(output).size < output.length) refuse("repeats a label in its output");
  const stray = output.find((label) => !inputs.some((labels) => labels.includes(label)));
  if (stray !== undefined) refuse(`has ${quote(stray)} in its output, but in no input`);
  return { inputs, output };
}

export function einsumRule(node: RuleContext): Fact[] {
  const { dtype } = node.input(0);
  const shapes = node.inputs.map((_, i) => node.input(i).dims);
  if (!shapes.every((dims) => dims !== null)) return [tensorFact(dtype, null)];
  const { inputs, output } = parseEquation(
    node.attributes.string("equation"),
    shapes.map(({ length }) => length),
  );
  const sizes = new Map<string, Dim>();
  inputs.forEach((labels, i) => {
    labels.forEach((label, axis) => {
      const [size, known = 1] = [shapes[i][axis], sizes.get(label)];
      // A size of 1 broadcasts between operands, but not along a diagonal.
      const rival =
        labels.indexOf(label) < axis ? shapes[i][labels.indexOf(label)] : size === 1 || known === 1 ? size : known;
      if (unifyDim(size, rival) === undefined) {
        mismatch(`${quote(node.input(i).name)} has size ${size} on axis ${axis}, expected ${rival} by the equation.`);
      }
      sizes.set(label, broadcastDims([known], [size])?.[0] ?? null);
    });
  });
  return [
    tensorFact(
      dtype,
      output.map((label) => sizes.get(label) ?? null),
    ),
  ];
}
