import { range } from "@sardonyx/core/kit";
import {
  commonFactor,
  dividedBy,
  fixedIndex,
  type Index,
  namedIndex,
  type Position,
  printIndex,
  shifted,
  weightedSum,
} from "./index-sum.ts";
import { LANES, textureSizeOf } from "./texture-size.ts";

/** What a kernel can read. */
export interface Readable {
  readonly texels: number;
}

/** The body of the kernel, or of a loop that is still being written. */
interface Block {
  readonly lines: string[];
  readonly namesByExpression: Map<string, string>;
  readonly trips: number;
}

const VARIABLE = /\bv\d+\b/g;
const DECLARATION = /^const (v\d+) /;
/** Keeps each product in an index exact in a float64, and each literal within an int32. */
const LARGEST_MULTIPLE = 2 ** 26;

export function literal(value: number): string {
  if (Number.isNaN(value)) return "notNumber()";
  const size = Number.isFinite(value) ? String(Math.abs(value)) : "infinity()";
  return value < 0 || Object.is(value, -0) ? `(-${size})` : size;
}

/**
 * Writes the text of one gpu.js kernel. It is text, and not a function, because gpu.js parses a function's source, which
 * a user's minifier or transpiler rewrites. Only numbers from a model enter it.
 */
export class KernelWriter<Source extends Readable = Readable> {
  /** In the order of the kernel's parameters. */
  readonly sources: Source[] = [];
  /** How many reads one thread makes. */
  reads = 0;
  /** The texel that this thread computes. */
  readonly texel: Index = namedIndex("toIndex(v0)");
  readonly #blocks: Block[] = [{ lines: [], namesByExpression: new Map(), trips: 1 }];
  /** For each variable, the block that declares it. */
  readonly #depths: number[] = [0];

  /** A variable that holds `expression`: declared once, and outside every loop that it does not depend on. */
  value(expression: string): string {
    const depths = (expression.match(VARIABLE) ?? []).map((name) => this.#depths[Number(name.slice(1))]);
    const depth = Math.max(0, ...depths);
    const { lines, namesByExpression, trips } = this.#blocks[depth];
    let name = namesByExpression.get(expression);
    if (name === undefined) {
      name = this.#declare(depth);
      namesByExpression.set(expression, name);
      lines.push(`const ${name} = ${expression};`);
      if (expression.startsWith("fetch")) this.reads += trips;
    }
    return name;
  }

  /** A variable that `assign` changes. It may go into `value` only once it has stopped changing. */
  accumulator(initial: number): string {
    const name = this.#declare(this.#blocks.length - 1);
    this.#write(`let ${name} = ${literal(initial)};`);
    return name;
  }

  assign(accumulator: string, expression: string): void {
    this.#write(`${accumulator} = ${expression};`);
  }

  /** Visits each position in `counts`. The last axis goes a texel at a time, so that neighbours can share a read. */
  forEach(counts: readonly number[], visit: (position: Position) => void, outer: Position = []): void {
    const count = counts[outer.length];
    const inner = (index: Index): void => this.forEach(counts, visit, [...outer, index]);
    if (count === undefined) {
      visit(outer);
    } else if (outer.length < counts.length - 1) {
      this.#loop(count, inner);
    } else {
      const texels = Math.floor(count / LANES);
      this.#loop(texels, (texel) => {
        for (const lane of range(LANES)) inner(weightedSum([texel], [LANES], lane));
      });
      for (let rest = texels * LANES; rest < count; rest++) inner(fixedIndex(rest));
    }
  }

  /** The index that a float holds. */
  index(expression: string): Index {
    return namedIndex(`toIndex(${this.value(expression)})`);
  }

  /** Of an index that is not negative. */
  divide(index: Index, divisor: number): [quotient: Index, remainder: Index] {
    const factor = commonFactor(index, divisor);
    const reduced = dividedBy(index, factor);
    const quotient = factor === divisor ? reduced : this.index(`quotient(${printIndex(reduced)}, ${divisor / factor})`);
    return [quotient, weightedSum([index, quotient], [1, -divisor])];
  }

  /** The position of an element of `dims`, from its place in row-major order. */
  unravel(flat: Index, dims: readonly number[]): Position {
    const first = dims.findIndex((size) => size > 1);
    const position = dims.map(() => fixedIndex(0));
    let rest = flat;
    for (let axis = dims.length - 1; axis > first && first >= 0; axis--) {
      [rest, position[axis]] = this.divide(rest, dims[axis]);
    }
    return first < 0 ? position : position.with(first, rest);
  }

  ravel(position: Position, strides: readonly number[], offset = 0): Index {
    const tamed = position.map((index, axis) =>
      [...index.multiples.values()].some((multiple) => Math.abs(multiple * strides[axis]) > LARGEST_MULTIPLE)
        ? this.index(`fromIndex(${printIndex(index)})`)
        : index,
    );
    return weightedSum(tamed, strides, offset);
  }

  /** 1 when `start <= index < end`, else 0. */
  isWithin(index: Index, start: number, end: number): string {
    return this.value(`isWithin(${printIndex(shifted(index, -start))}, ${end - start})`);
  }

  read(source: Source, element: Index): string {
    if (!this.sources.includes(source)) this.sources.push(source);
    const parameter = `t${this.sources.indexOf(source)}`;
    const shift = Math.log2(textureSizeOf(source.texels).width);
    if (commonFactor(element, LANES) < LANES) {
      return this.value(`fetchElement(${parameter}, ${printIndex(element)}, ${shift})`);
    }
    const texel = this.value(`fetchTexel(${parameter}, ${printIndex(dividedBy(element, LANES))}, ${shift})`);
    return `${texel}[${element.constant & (LANES - 1)}]`;
  }

  /** The whole kernel, for an output of this many texels. */
  finish(texels: number, lanes: readonly string[]): string {
    const result = `return [${lanes.map((lane) => this.value(lane)).join(", ")}];`;
    return [
      `function kernel(${this.sources.map((_, i) => `t${i}`).join(", ")}) {`,
      `const v0 = this.thread.y * ${textureSizeOf(texels).width} + this.thread.x;`,
      `if (v0 >= ${texels}) return [0, 0, 0, 0];`,
      ...withoutUnused([...this.#blocks[0].lines, result]),
      "}",
    ].join("\n");
  }

  #declare(depth: number): string {
    return `v${this.#depths.push(depth) - 1}`;
  }

  #write(...lines: string[]): void {
    this.#blocks[this.#blocks.length - 1].lines.push(...lines);
  }

  #loop(count: number, visit: (index: Index) => void): void {
    if (count === 1) visit(fixedIndex(0));
    if (count <= 1) return;
    const depth = this.#blocks.length;
    const counter = this.#declare(depth);
    const block: Block = { lines: [], namesByExpression: new Map(), trips: count * this.#blocks[depth - 1].trips };
    this.#blocks.push(block);
    visit(namedIndex(counter));
    this.#blocks.pop();
    this.#write(`for (let ${counter} = 0; ${counter} < ${count}; ${counter}++) {`, ...block.lines, "}");
  }
}

/** Most quotients cancel out of the indices that they were made for. */
function withoutUnused(lines: readonly string[]): string[] {
  const used = new Set<string>();
  const isNeeded = (line: string): boolean => {
    const declared = DECLARATION.exec(line)?.[1];
    if (declared !== undefined && !used.has(declared)) return false;
    for (const name of line.match(VARIABLE) ?? []) used.add(name);
    return true;
  };
  return lines.toReversed().filter(isNeeded).reverse();
}
