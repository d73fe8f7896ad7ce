import { type Limits, SardonyxError } from "../../errors/index.ts";
import { type GraphValue, inputValue, type Node } from "../../graph/index.ts";
import { Declined, need } from "../../passes/composer.ts";
import { Keys } from "../../passes/rewrites/share.ts";
import { sameElements } from "../../tables/specialization.ts";
import { Constant, type DType, type Tensor, tensorType } from "../../tensor/index.ts";
import {
  Bindings,
  type Figure,
  isVariable,
  type Length,
  MOST,
  NOW,
  type Point,
  type Traced,
  type Variable,
} from "./lengths.ts";
import { type Measure, measureAt, shortConstant } from "./measure.ts";

/** What is known of a node's output before any run. */
export interface Outcome {
  readonly dtype: DType;
  readonly lengths: readonly Length[];
  readonly constant?: Constant;
  readonly figure?: Figure;
}

/** Stands for every node that has one operator, attributes and lengths, as the layers of a network do. */
export interface NodeRecord {
  readonly key: string;
  readonly node: Node;
  readonly operands: readonly (Traced | undefined)[];
  readonly outcomes: readonly Outcome[];
  readonly mostWork: number;
  /** How many nodes of the padded graph do this work. */
  repeats: number;
}

/** An input that the padded graph has and the model has not, such as a mask. */
export interface Feed {
  readonly input: GraphValue;
  make(run: Point): Tensor;
}

export const isRefusal = (error: unknown): boolean => error instanceof Declined || error instanceof SardonyxError;

function getOrMake<Item>(items: Map<string, Item>, key: string, make: () => Item): Item {
  const item = items.get(key) ?? make();
  items.set(key, item);
  return item;
}

function agrees(run: Bindings, { lengths, constant, figure }: Outcome, found: Measure["outputs"][number]): boolean {
  if (!run.bindDims(lengths, found.dims)) return false;
  if (found.tensor === undefined) return constant === undefined && figure === undefined;
  if (figure !== undefined) return run.bindTensor(figure, found.tensor);
  return constant === undefined || sameElements(constant.tensor, found.tensor);
}

/** All that a padded graph assumes of a run, and all that it needs to be told. */
export class Ledger {
  readonly limits: Limits;
  /** The work of the nodes that do not vary. */
  fixedWork = 0;
  readonly #keys = new Keys();
  readonly #variables = new Map<string, Variable>();
  readonly #figures = new Map<string, Figure>();
  readonly #steps = new Map<string, NodeRecord>();
  readonly #guards = new Map<string, (run: Point) => boolean>();
  readonly #feeds = new Map<string, Feed>();

  constructor(limits: Limits) {
    this.limits = limits;
  }

  get feeds(): Feed[] {
    return [...this.#feeds.values()];
  }

  get mostWork(): number {
    return [...this.#steps.values()].reduce((sum, { mostWork, repeats }) => sum + mostWork * repeats, this.fixedWork);
  }

  lengths(now: readonly number[], most: readonly number[]): Length[] {
    need(now.length === most.length);
    return now.map((size, axis) => {
      if (size === most[axis]) return size;
      need(size >= 1 && size < most[axis]);
      return getOrMake(this.#variables, `${size}/${most[axis]}`, () => ({ now: size, most: most[axis] }));
    });
  }

  keyOf(thing: Length | Figure): string {
    return typeof thing === "number" ? `${thing}` : `#${this.#keys.identity(thing)}`;
  }

  step(node: Node, operands: readonly (Traced | undefined)[]): NodeRecord {
    const { domain, op, opset, outputs } = node;
    const read = operands.map((operand) => (operand === undefined ? "" : this.#keyOfOperand(operand)));
    const key = JSON.stringify([domain, op, opset, outputs.length, this.#keys.attributes(node), read]);
    return getOrMake(this.#steps, key, () => {
      const [now, most] = [NOW, MOST].map((point) => measureAt(point, node, operands, this.limits));
      const outcomes = now.outputs.map((output, i) => this.#outcomeOf(output, most.outputs[i]));
      return { key, node, operands, outcomes, mostWork: most.work, repeats: 0 };
    });
  }

  /** Only runs that pass the test may use the padded graph. */
  require(key: string, test: (run: Point) => boolean): void {
    getOrMake(this.#guards, key, () => need(test(NOW)) && test);
  }

  feed(key: string, dtype: DType, dims: readonly number[], make: Feed["make"]): GraphValue {
    const input = (): GraphValue => inputValue(`padding~${this.#feeds.size}`, tensorType(dtype, dims));
    return getOrMake(this.#feeds, key, () => ({ input: input(), make })).input;
  }

  /** Goes through the steps for inputs of these dims. Gives the work that they need, unless an assumption fails. */
  replay(lengths: readonly (readonly Length[])[], dims: readonly (readonly number[])[]): [Point, number] | undefined {
    const run = new Bindings();
    if (!lengths.every((each, i) => run.bindDims(each, dims[i]))) return undefined;
    let work = this.fixedWork;
    try {
      for (const { node, operands, outcomes, repeats } of this.#steps.values()) {
        const found = measureAt(run, node, operands, this.limits);
        if (!outcomes.every((outcome, i) => agrees(run, outcome, found.outputs[i]))) return undefined;
        work += found.work * repeats;
      }
      return [...this.#guards.values()].every((test) => test(run)) ? [run, work] : undefined;
    } catch (error) {
      if (isRefusal(error)) return undefined;
      throw error;
    }
  }

  #keyOfOperand(operand: Traced): string {
    if (operand.figure !== undefined) return this.keyOf(operand.figure);
    const constant = shortConstant(operand);
    if (constant !== undefined) return `=${this.#keys.constant(constant)}`;
    return `${operand.value.dtype} ${operand.lengths.map((length) => this.keyOf(length))}`;
  }

  #outcomeOf(now: Measure["outputs"][number], most: Measure["outputs"][number]): Outcome {
    const outcome = { dtype: now.dtype, lengths: this.lengths(now.dims, most.dims) };
    const [first, second] = [now.tensor, most.tensor];
    if (first === undefined || second === undefined || outcome.lengths.some(isVariable)) return outcome;
    if (sameElements(first, second)) return { ...outcome, constant: Constant.fromTensor(first) };
    const key = `${now.dtype} [${now.dims}] ${first.data}/${second.data}`;
    return { ...outcome, figure: getOrMake(this.#figures, key, () => ({ now: first, most: second })) };
  }
}
