import type { GraphValue } from "../../../graph/index.ts";
import { range } from "../../../ops/index.ts";
import { type Composer, need, rankOf, type Size } from "../../composer.ts";
import { type Expansion, type Expansions, inFloat32 } from "../../expansion.ts";

/** A tensor with a label for each axis. The axes of an ellipsis are numbered from its end. */
interface Term {
  readonly value: GraphValue;
  readonly labels: readonly string[];
}

const ellipsisLabels = (count: number): string[] => range(count).map((i) => `${count - i}`);

function labelsOf(text: string, ellipsisRank: number): string[] {
  const [before, after] = text.split("...");
  return after === undefined ? [...before] : [...before, ...ellipsisLabels(ellipsisRank), ...after];
}

function arranged(g: Composer, { value, labels }: Term, order: readonly string[]): GraphValue {
  return g.transpose(
    value,
    order.map((label) => labels.indexOf(label)),
  );
}

/** Takes the diagonal wherever a label comes twice. */
function withoutRepeats(g: Composer, term: Term): Term {
  const { value, labels } = term;
  const second = labels.findIndex((label, axis) => labels.indexOf(label) < axis);
  if (second < 0) return term;
  const first = labels.indexOf(labels[second]);
  const others = range(labels.length).filter((axis) => axis !== first && axis !== second);
  const size = g.size(value, first);
  const sizes = [...others.map((axis) => g.size(value, axis)), g.product([size, size])];
  const flat = g.reshape(g.transpose(value, [...others, first, second]), sizes);
  const diagonal = g.gather(flat, g.times(g.iota(size), g.count(g.combine("Add", size, 1))), -1);
  return withoutRepeats(g, { value: diagonal, labels: [...others, first].map((axis) => labels[axis]) });
}

function summedTo(g: Composer, { value, labels }: Term, kept: readonly string[]): Term {
  const axes = range(labels.length).filter((axis) => !kept.includes(labels[axis]));
  return { value: g.reduce("Sum", value, axes, false), labels: labels.filter((label) => kept.includes(label)) };
}

/** One MatMul, which sums over the labels that both terms have and that nothing later needs. */
function contracted(g: Composer, first: Term, second: Term, needed: readonly string[]): Term {
  const a = summedTo(g, first, [...needed, ...second.labels]);
  const b = summedTo(g, second, [...needed, ...first.labels]);
  const shared = a.labels.filter((label) => b.labels.includes(label));
  const [batch, inner] = [true, false].map((stays) => shared.filter((label) => needed.includes(label) === stays));
  const [rows, columns] = [a, b].map(({ labels }) => labels.filter((label) => !shared.includes(label)));
  const sizes = ({ value, labels }: Term, chosen: readonly string[]): Size[] =>
    chosen.map((label) => g.size(value, labels.indexOf(label)));
  const matrices = (term: Term, down: readonly string[], across: readonly string[]): GraphValue => {
    const shape = [...sizes(term, batch), g.product(sizes(term, down)), g.product(sizes(term, across))];
    return g.reshape(arranged(g, term, [...batch, ...down, ...across]), shape);
  };
  const product = g.matMul(matrices(a, rows, inner), matrices(b, inner, columns));
  const value = g.reshape(product, [...g.sizes(product).slice(0, -2), ...sizes(a, rows), ...sizes(b, columns)]);
  return { value, labels: [...batch, ...rows, ...columns] };
}

const einsum: Expansion = (g, inputs, { attributes }) => {
  const [left, right] = attributes.string("equation").replaceAll(" ", "").split("->");
  const texts = left.split(",");
  const ellipsisRanks = texts.map((text, i) => rankOf(inputs[i]) - text.replace("...", "").length);
  const terms = texts.map((text, i) =>
    withoutRepeats(g, { value: inputs[i], labels: labelsOf(text, ellipsisRanks[i]) }),
  );
  const letters = [...left.replace(/[.,]/g, "")];
  const single = letters.filter((letter) => letters.indexOf(letter) === letters.lastIndexOf(letter));
  const output = labelsOf(right ?? `...${single.sort().join("")}`, Math.max(...ellipsisRanks));
  const result = terms.reduce((sofar, term, i) =>
    contracted(g, sofar, term, [...output, ...terms.slice(i + 1).flatMap(({ labels }) => labels)]),
  );
  need(output.every((label) => result.labels.includes(label)));
  return arranged(g, summedTo(g, result, output), output);
};

export const expansions: Expansions = inFloat32({ Einsum: einsum });
