import type { DType, GraphValue, Node } from "@sardonyx/core";
import {
  Constant,
  describeValue,
  elementCount,
  fail,
  formatDims,
  isFixed,
  range,
  tensorOf,
  toNumbers,
} from "@sardonyx/core/kit";
import { toFloats } from "../floats.ts";
import { weightedSum } from "../source/index-sum.ts";
import { LANES } from "../source/texture-size.ts";
import { KernelWriter } from "../source/writer.ts";
import { type Buffer, type Check, layoutOf, type Plan, sameOrder, type View } from "./plan.ts";
import { broadcast, checkIndexable, filled, type Term, termOf, viewed, type Writer, weightTerm } from "./term.ts";

/** Gives the term of a node's first output, whose dims are not empty. */
export type Translation = (planner: Planner, node: Node) => Term;
export type Translations = Readonly<Record<string, Translation>>;

/** An expression of one element of each operand. */
export type Formula = (elements: string[], writer: Writer) => string;

/** WebGL2 promises 16 textures to a shader, and Where has three operands. */
const MOST_BUFFERS_IN_AN_OPERAND = 5;
const LARGEST_OPERAND = 40;

export function dimsOf(value: GraphValue | undefined): readonly number[] {
  if (isFixed(value?.dims)) return value.dims;
  return fail("UnsupportedOperator", `gpujs needs fixed dims for ${value ? describeValue(value) : "an operand"}.`);
}

export function dtypeOf(value: GraphValue | undefined): DType {
  return value?.dtype ?? fail("UnsupportedOperator", "gpujs takes only tensors of known dtypes.");
}

export function knownNumbers({ inputs }: Node, index: number): number[] {
  const value = inputs[index];
  if (value === undefined || value.dims?.includes(0)) return [];
  return toNumbers(
    value.constant?.tensor ?? fail("UnsupportedOperator", `gpujs needs ${describeValue(value)} to be constant.`),
  );
}

/** A plan in the making. It decides which terms become kernels, and which stay part of their readers. */
export class Planner {
  readonly kernels: Plan["kernels"][number][] = [];
  readonly checks: Check[] = [];
  reads = 0;
  /** Names the node in hand, for errors. */
  label = "";
  readonly #terms = new Map<GraphValue, Term>();
  readonly #copies = new Map<Term, View[]>();

  bind(value: GraphValue, term: Term): void {
    this.#terms.set(value, term);
  }

  term(value: GraphValue | undefined): Term {
    const dims = dimsOf(value);
    if (value === undefined || elementCount(dims) === 0) return filled(dims, 0);
    const term = this.#terms.get(value) ?? this.constant(value.constant, describeValue(value));
    this.#terms.set(value, term);
    return term;
  }

  constant(constant: Constant | undefined, label: string): Term {
    if (constant === undefined) return fail("UnsupportedOperator", `gpujs does not compute ${label}.`);
    if (constant.elementCount > 1) return weightTerm(constant, label);
    return filled(constant.dims, toFloats(constant.tensor, label)[0]);
  }

  table(dims: readonly number[], values: ArrayLike<number>): Term {
    return this.constant(Constant.fromTensor(tensorOf("float32", dims, values)), "a table");
  }

  /** For a reader that takes each element many times. */
  readable(term: Term): Term {
    return this.#bounded(term.effort === "read" ? term : this.stored(term));
  }

  /** For a reader that takes each element once, but in an order of its own. */
  movable(term: Term): Term {
    return this.#bounded(term.effort === "loop" ? this.stored(term) : term);
  }

  stored(term: Term): Term {
    return term.view === undefined ? this.packed(term, term.packedAxis) : term;
  }

  /** The term as a texture in which four neighbours along `axis` share a texel. */
  packed(term: Term, axis: number | undefined): Term {
    const layout = layoutOf(term.dims, axis);
    if (layout.texels === 0 || (term.view && sameOrder(term.view.layout, layout))) return term;
    if (term.weight) return weightTerm(term.weight.constant, term.weight.label, axis);
    if (term.effort === "loop" && term.packedAxis !== axis) return this.packed(this.stored(term), axis);
    const copies = this.#copies.get(term) ?? [];
    const view = copies.find((copy) => sameOrder(copy.layout, layout)) ?? this.#addKernel(term, layout);
    this.#copies.set(term, [...copies, view]);
    return viewed(view);
  }

  /** Applies a formula to each element of the operands, broadcast to `dims`. */
  map(dims: readonly number[], operands: readonly Term[], formula: Formula): Term {
    const isWhole = (term: Term): boolean => elementCount(term.dims) === elementCount(dims);
    const loop = operands.find((term) => term.effort === "loop" && isWhole(term));
    const fused = (term: Term): Term => {
      if (term === loop) return this.#bounded(term);
      return isWhole(term) ? this.movable(term) : this.readable(term);
    };
    const parts = operands.map((term) => broadcast(fused(term), dims));
    const leader = parts.find(({ effort }) => effort === "loop");
    const packed = parts.find((part, i) => part.packedAxis !== undefined && isWhole(operands[i]));
    const at: Term["at"] = (writer, lanes) => {
      const elements = parts.map((part) => part.at(writer, lanes));
      const ofLane = (lane: number): string[] => elements.map((each) => each[lane]);
      return lanes.map((_, lane) => writer.value(formula(ofLane(lane), writer)));
    };
    return termOf(parts, { dims, effort: "formula", packedAxis: (leader ?? packed)?.packedAxis, at });
  }

  #bounded(term: Term): Term {
    return term.buffers.size > MOST_BUFFERS_IN_AN_OPERAND || term.size > LARGEST_OPERAND ? this.stored(term) : term;
  }

  #addKernel(term: Term, layout: View["layout"]): View {
    const { dims, texels, packedAxis, storedDims } = layout;
    checkIndexable(texels * LANES, `The size in floats of a texture for ${formatDims(dims)}`);
    const writer = new KernelWriter<Buffer>();
    const lanes = range(LANES).map((lane) => {
      const stored = writer.unravel(weightedSum([writer.texel], [LANES], lane), storedDims);
      return packedAxis === undefined ? stored : stored.slice(0, -1).toSpliced(packedAxis, 0, ...stored.slice(-1));
    });
    const source = writer.finish(texels, term.at(writer, lanes));
    const buffer = { kind: "kernel", texels, source, operands: writer.sources, label: this.label } as const;
    this.kernels.push(buffer);
    this.reads += texels * writer.reads;
    return { buffer, layout };
  }
}
