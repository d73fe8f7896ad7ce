import type { GraphValue, Node } from "../../graph/index.ts";
import { DEFAULT_OPSET, range } from "../../ops/index.ts";
import { Composer, dtypeOf, need } from "../../passes/composer.ts";
import { type DType, integerRange, isFloat, type Scalar, tensorOf, toNumbers } from "../../tensor/index.ts";
import type { Ledger, NodeRecord } from "./ledger.ts";
import { dimsAt, isVariable, type Length, MOST, type Point, type Traced, type Variable } from "./lengths.ts";
import { shortConstant, tensorAt } from "./measure.ts";

/** Indices whose bounds only a run knows. `extremes` holds the least for each of `sizes`, then the greatest. */
export interface IndexCheck {
  readonly node: Node;
  readonly extremes: GraphValue;
  readonly sizes: readonly Length[];
}

/** Writes one node on padded values, or declines through `need`. An input that is left out is `undefined`. */
export type Rule = (g: Padder, inputs: readonly Traced[], node: Node) => GraphValue | readonly GraphValue[];
export type Rules = Readonly<Record<string, Rule>>;

export function sameRule(ops: Iterable<string>, rule: Rule): Rules {
  return Object.fromEntries(Array.from(ops, (op) => [op, rule]));
}

/** A table is made anew for each set of dims, and a longer one would cost more than it saves. */
const LONGEST_TABLE = 2 ** 20;

export function extremeOf(dtype: DType, end: "least" | "greatest"): Scalar {
  if (isFloat(dtype)) return end === "least" ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
  return dtype === "bool" ? Number(end === "greatest") : integerRange(dtype)[Number(end === "greatest")];
}

/** The elements of a short operand at a point. An operand that is left out has none. */
export function numbersAt(point: Point, operand: Traced | undefined): number[] {
  return operand === undefined ? [] : toNumbers(need(tensorAt(point, operand)));
}

/** Like `numbersAt`, for an operand that must be the same in every run. */
export function fixedNumbers(operand: Traced | undefined): number[] {
  return operand === undefined ? [] : toNumbers(need(shortConstant(operand)).tensor);
}

/** The ai.onnx opset of the nodes that stand for this one. */
export const opsetBeside = (node: Node): number => Math.max(DEFAULT_OPSET, node.domain ? 0 : node.opset);

/** A composer for one node, which knows the lengths around it. */
export class Padder extends Composer {
  readonly checks: IndexCheck[] = [];
  readonly #ledger: Ledger;
  readonly #step: NodeRecord;
  readonly #node: Node;

  constructor(ledger: Ledger, step: NodeRecord, node: Node) {
    super({ opset: opsetBeside(node), origin: node, limits: ledger.limits });
    this.#ledger = ledger;
    this.#step = step;
    this.#node = node;
  }

  /** The lengths of the node's first output. */
  get lengths(): readonly Length[] {
    return this.#step.outcomes[0].lengths;
  }

  get capacity(): number[] {
    return dimsAt(MOST, this.lengths);
  }

  /** The node itself on other inputs. */
  same(inputs: readonly (Traced | GraphValue | undefined)[]): readonly GraphValue[] {
    const values = inputs.map((input) => (input !== undefined && "lengths" in input ? input.value : input));
    return this.add({ ...this.#node, inputs: values }).outputs;
  }

  /** `purpose` tells apart the tests of one rule. */
  require(purpose: string, test: (run: Point) => boolean): void {
    this.#ledger.require(`${this.#step.key} ${purpose}`, test);
  }

  /** A vector that is filled in for each set of dims. What `make` leaves out is 0. */
  table(purpose: string, dtype: DType, length: number, make: (run: Point) => ArrayLike<Scalar>): GraphValue {
    return this.#vector(`${this.#step.key} ${purpose}`, dtype, length, make);
  }

  /** A vector, shaped to broadcast along one axis of a tensor of this rank. */
  along(vector: GraphValue, axis: number, rank: number): GraphValue {
    return this.reshape(vector, [-1, ...range(rank - axis - 1).fill(1)]);
  }

  /** The value with `fill` in the padding of these axes, by default of all. */
  masked({ value, lengths }: Traced, fill: Scalar | GraphValue, axes: Iterable<number> = lengths.keys()): GraphValue {
    let masked = value;
    for (const axis of axes) {
      const length = lengths[axis];
      if (!isVariable(length)) continue;
      const filler = typeof fill === "object" ? fill : this.scalar(dtypeOf(value), fill);
      masked = this.where(this.along(this.#isReal(length), axis, lengths.length), masked, filler);
    }
    return masked;
  }

  /** Takes from one axis the positions that each run lists, into an axis of size `capacity`. */
  take(x: GraphValue, axis: number, capacity: number, positions: (run: Point) => ArrayLike<number>): GraphValue {
    return this.gather(x, this.table(`positions ${axis}`, "int32", capacity, positions), axis);
  }

  #isReal(length: Variable): GraphValue {
    return this.#vector(this.#ledger.keyOf(length), "bool", length.most, (run) => range(run.size(length)).fill(1));
  }

  #vector(key: string, dtype: DType, length: number, make: (run: Point) => ArrayLike<Scalar>): GraphValue {
    need(length <= LONGEST_TABLE);
    return this.#ledger.feed(key, dtype, [length], (run) => tensorOf(dtype, [length], make(run)));
  }
}
