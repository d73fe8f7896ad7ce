import type { Constant } from "@sardonyx/core";
import { elementCount, fail, formatDims, range, sameDims, stridesOf } from "@sardonyx/core/kit";
import { fixedIndex, type Position, shifted } from "../source/index-sum.ts";
import { MOST_EXACT_INTEGER } from "../source/texture-size.ts";
import { type KernelWriter, literal } from "../source/writer.ts";
import { type Buffer, layoutOf, sameOrder, type View } from "./plan.ts";

export type Writer = KernelWriter<Buffer>;

/** A tensor as a recipe for its elements. Recipes nest, and that fuses nodes into one kernel. */
export interface Term {
  readonly dims: readonly number[];
  /** Writes the code for the elements at these positions, one for each lane of a texel. */
  at(writer: Writer, lanes: readonly Position[]): string[];
  /** What an element takes: only a read, some arithmetic, or a loop. */
  readonly effort: "read" | "formula" | "loop";
  readonly buffers: ReadonlySet<Buffer>;
  /** How many recipes it is made of. */
  readonly size: number;
  /** The axis along which four elements cost little more than one. */
  readonly packedAxis: number | undefined;
  /** Given when it is all of a texture. */
  readonly view?: View;
  /** Given for a weight, which can be laid out anew without a kernel. */
  readonly weight?: Buffer & { readonly kind: "weight" };
}

const EFFORTS = ["read", "formula", "loop"] as const;

/** A term that reads `parts`, and takes at least their effort. */
export function termOf(parts: readonly Term[], own: Pick<Term, "dims" | "at" | "effort" | "packedAxis">): Term {
  return {
    ...own,
    effort: EFFORTS[Math.max(...[own, ...parts].map(({ effort }) => EFFORTS.indexOf(effort)))],
    buffers: new Set(parts.flatMap(({ buffers }) => [...buffers])),
    size: parts.reduce((total, { size }) => total + size, 1),
  };
}

export function filled(dims: readonly number[], value: number): Term {
  return termOf([], { dims, effort: "read", packedAxis: undefined, at: (_, lanes) => lanes.map(() => literal(value)) });
}

export function viewed(view: View): Term {
  const { dims, strides, packedAxis } = view.layout;
  const at: Term["at"] = (writer, lanes) => lanes.map((lane) => writer.read(view.buffer, writer.ravel(lane, strides)));
  return { dims, at, effort: "read", buffers: new Set([view.buffer]), size: 1, packedAxis, view };
}

export function weightTerm(constant: Constant, label: string, packedAxis?: number): Term {
  const layout = layoutOf(constant.dims, packedAxis);
  const weight = { kind: "weight", constant, layout, texels: layout.texels, label } as const;
  return { ...viewed({ buffer: weight, layout }), weight };
}

/** Takes each element from the position of `source` that `from` gives. */
export function moved(
  source: Term,
  dims: readonly number[],
  packedAxis: number | undefined,
  from: (position: Position, writer: Writer) => Position,
): Term {
  const at: Term["at"] = (writer, lanes) =>
    source.at(
      writer,
      lanes.map((lane) => from(lane, writer)),
    );
  return termOf([source], { dims, effort: "read", packedAxis, at });
}

export function checkIndexable(count: number, what: string): void {
  if (count > MOST_EXACT_INTEGER) {
    fail("LimitExceeded", `${what} is ${count}, but gpujs can index only ${MOST_EXACT_INTEGER}.`);
  }
}

export function reshaped(source: Term, dims: readonly number[]): Term {
  if (sameDims(source.dims, dims)) return source;
  const { view } = source;
  if (view && sameOrder(view.layout, layoutOf(source.dims))) return viewed({ ...view, layout: layoutOf(dims) });
  checkIndexable(elementCount(dims), `The number of elements in ${formatDims(dims)}`);
  return moved(source, dims, undefined, (position, writer) =>
    writer.unravel(writer.ravel(position, stridesOf(dims)), source.dims),
  );
}

export function transposed(source: Term, permutation: readonly number[]): Term {
  const inverse = range(permutation.length).map((axis) => permutation.indexOf(axis));
  const dims = permutation.map((axis) => source.dims[axis]);
  const packedAxis = source.packedAxis === undefined ? undefined : inverse[source.packedAxis];
  return moved(source, dims, packedAxis, (position) => inverse.map((axis) => position[axis]));
}

export function broadcast(source: Term, dims: readonly number[]): Term {
  if (sameDims(source.dims, dims)) return source;
  const added = dims.length - source.dims.length;
  const packedAxis = source.packedAxis === undefined ? undefined : source.packedAxis + added;
  return moved(source, dims, packedAxis, (position) =>
    source.dims.map((size, axis) => (size === 1 ? fixedIndex(0) : position[axis + added])),
  );
}

/** Puts `source` at `starts` in a tensor of the dims of `around`, which gives the other elements. */
export function placed(source: Term, starts: readonly number[], around: Term): Term {
  const { dims } = around;
  const bounded = range(dims.length).filter(
    (axis) => starts[axis] > 0 || starts[axis] + source.dims[axis] < dims[axis],
  );
  const inner = moved(source, dims, source.packedAxis, (position) =>
    position.map((index, axis) => shifted(index, -starts[axis])),
  );
  if (bounded.length === 0) return inner;
  const at: Term["at"] = (writer, lanes) => {
    const [inside, outside] = [inner.at(writer, lanes), around.at(writer, lanes)];
    return lanes.map((lane, i) => {
      const tests = bounded.map((axis) => writer.isWithin(lane[axis], starts[axis], starts[axis] + source.dims[axis]));
      return writer.value(`choose(${writer.value(tests.join(" * "))}, ${inside[i]}, ${outside[i]})`);
    });
  };
  return termOf([source, around], { dims, effort: "formula", packedAxis: around.packedAxis ?? source.packedAxis, at });
}

/** One way to fold many elements into one. */
export interface Fold {
  readonly initial: number;
  step(total: string, element: string): string;
}

export const folds: Readonly<Record<"sum" | "product" | "greatest" | "least", Fold>> = {
  sum: { initial: 0, step: (total, x) => `${total} + ${x}` },
  product: { initial: 1, step: (total, x) => `${total} * ${x}` },
  greatest: { initial: -Infinity, step: (total, x) => `greatest(${total}, ${x})` },
  least: { initial: Infinity, step: (total, x) => `least(${total}, ${x})` },
};

/** A factor of what is folded, and where it is read for an element of the result and a position of the loops. */
export type Factor = readonly [term: Term, from: (position: Position, taps: Position, writer: Writer) => Position];

/** Folds the product of the factors over every position in `counts`. */
export function folded(
  { dims, packedAxis }: Pick<Term, "dims" | "packedAxis">,
  fold: Fold,
  counts: readonly number[],
  factors: readonly Factor[],
): Term {
  const at: Term["at"] = (writer, lanes) => {
    const totals = lanes.map(() => writer.accumulator(fold.initial));
    writer.forEach(counts, (taps) => {
      const elements = factors.map(([term, from]) =>
        term.at(
          writer,
          lanes.map((lane) => from(lane, taps, writer)),
        ),
      );
      for (const [i, total] of totals.entries()) {
        writer.assign(total, fold.step(total, elements.map((factor) => factor[i]).join(" * ")));
      }
    });
    return totals;
  };
  return termOf(
    factors.map(([term]) => term),
    { dims, effort: "loop", packedAxis, at },
  );
}
