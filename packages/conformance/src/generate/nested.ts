import {
  Constant,
  type DType,
  dtypeInfo,
  Graph,
  type GraphValue,
  inputValue,
  range,
  tensorType,
  type ValueType,
  weightValue,
} from "@sardonyx/core/kit";
import { type AttributeInputs, type Dims, toAttributes } from "@sardonyx/core/tooling";
import type { Random } from "./random.ts";
import type { Generators, Sketch } from "./sketch.ts";

/** Items along a further axis. */
interface Stack {
  readonly value: GraphValue;
  readonly axis: number;
}

/** What a graph can read, its own and its enclosing graphs' values alike, with the newest last. */
interface Scope {
  /** Float matrices, all of the same dims. */
  readonly items: GraphValue[];
  /** Stacks of the same length. */
  readonly stacks: Stack[];
  readonly flags: GraphValue[];
  readonly counts: GraphValue[];
  /** Sequences of at least one item. */
  readonly lists: GraphValue[];
  readonly weights: GraphValue[];
  readonly depth: number;
  /** Each graph numbers its values from 0, so that names clash between scopes and between siblings. */
  named: number;
}

type Flow = "If" | "Loop" | "Scan";

const OPSETS = [9, 11, 13, 14, 16, 18, 19, 21, 23];
const DEEPEST_NESTING = 3;
const MOST_TRIPS = 3;

/** Makes control flow inside control flow. No step magnifies a rounding error, and no condition depends on a float. */
class Nester {
  readonly #s: Sketch;
  readonly #random: Random;
  readonly #sizes: readonly number[];
  readonly #dims: Dims;
  #scope: Scope = { items: [], stacks: [], flags: [], counts: [], lists: [], weights: [], depth: 0, named: 0 };

  constructor(s: Sketch, stackLength: number) {
    const { random } = s;
    s.opset = random.pick(OPSETS);
    this.#s = s;
    this.#random = random;
    this.#sizes = random.ints(2, 1, 4);
    const isOpen = random.chance(0.3);
    // Only a trip can tell the open dims of what is stacked.
    this.#dims = isOpen && stackLength > 0 ? ["rows", this.#sizes[1]] : this.#sizes;
    const { items, stacks, flags, counts } = this.#scope;
    for (const _ of range(2)) {
      const axis = random.int(0, 2);
      const dims = this.#dims.toSpliced(axis, 0, isOpen ? "length" : stackLength);
      stacks.push({ value: this.#input(dims, this.#sizes.toSpliced(axis, 0, stackLength)), axis });
      items.push(this.#input(this.#dims, this.#sizes));
      flags.push(s.input("bool", []));
    }
    counts.push(s.input("int64", [], [0, MOST_TRIPS]));
  }

  /** A graph with a node of this operator at its top. */
  outputs(flow: Flow): GraphValue[] {
    this.#steps(this.#random.int(0, 2));
    const made = this.#flow(flow);
    this.#steps(this.#random.int(0, 2));
    const outputs = [...new Set([...made, this.#recent(this.#scope.items)])];
    return outputs.filter(({ type }) => type.kind === "tensor");
  }

  #input(dims: Dims, sizes: readonly number[]): GraphValue {
    const input = inputValue(`input${this.#s.inputs.size}`, tensorType("float32", dims));
    this.#s.inputs.set(input, () => this.#random.tensor("float32", sizes));
    return input;
  }

  #name(): string {
    return `v${this.#scope.named++}`;
  }

  #node(op: string, inputs: readonly (GraphValue | undefined)[], given: AttributeInputs, count: number): GraphValue[] {
    const outputNames = range(count).map(() => this.#name());
    const attributes = toAttributes(given, undefined);
    return [...this.#s.add({ op, opset: this.#s.opset, inputs, attributes, outputNames }).outputs];
  }

  #op(op: string, inputs: readonly GraphValue[], attributes: AttributeInputs = {}): GraphValue {
    return this.#node(op, inputs, attributes, 1)[0];
  }

  #weight(dtype: DType, dims: readonly number[], least: number, most = least): GraphValue {
    const value = this.#random.tensor(dtype, dims, [least, most]);
    if (this.#random.chance(0.2)) return this.#op("Constant", [], { value });
    const weight = weightValue(this.#name(), Constant.fromTensor(value));
    this.#scope.weights.push(weight);
    return weight;
  }

  /** Most often one of the newest, so that few nodes are dead. */
  #recent<Item>(items: readonly Item[]): Item {
    return this.#random.pick(this.#random.chance(0.6) ? items.slice(-2) : items);
  }

  #item(): GraphValue {
    const mayBeWeight = this.#dims === this.#sizes && this.#random.chance(0.1);
    return mayBeWeight ? this.#weight("float32", this.#sizes, -1, 1) : this.#recent(this.#scope.items);
  }

  #flag(): GraphValue {
    return this.#random.chance(0.2) ? this.#weight("bool", [], 0, 1) : this.#recent(this.#scope.flags);
  }

  #float(value: GraphValue): GraphValue {
    return this.#op("Cast", [value], { to: dtypeInfo.float32.code });
  }

  #scaled(x: GraphValue, factor: number): GraphValue {
    return this.#op("Mul", [x, this.#weight("float32", [], factor)]);
  }

  /** An item from a stack of any length. */
  #summed({ value, axis }: Stack): GraphValue {
    const sum =
      this.#s.opset < 13
        ? this.#op("ReduceSum", [value], { axes: [axis], keepdims: 0 })
        : this.#op("ReduceSum", [value, this.#weight("int64", [1], axis)], { keepdims: 0 });
    return this.#scaled(sum, 1 / MOST_TRIPS);
  }

  /** Nodes that the optimiser drops, which leaves a subgraph to return what it was given. */
  #unchanged(x: GraphValue): GraphValue {
    return this.#random.pick([
      () => this.#op("Identity", [x]),
      () => this.#op("Dropout", [x]),
      () => this.#float(x),
      () => this.#scaled(x, 1),
      () => this.#op("Transpose", [this.#op("Transpose", [x])]),
    ])();
  }

  #computed(x: GraphValue): GraphValue {
    const { random } = this.#s;
    return random.pick([
      () => this.#op(random.pick(["Neg", "Tanh", "Sin"]), [x]),
      () => this.#op(random.pick(["Max", "Min"]), [x, this.#item()]),
      () => this.#scaled(this.#op(random.pick(["Add", "Sub"]), [x, this.#item()]), 0.5),
      () => this.#op("Sin", [this.#op("Add", [x, this.#float(this.#recent(this.#scope.counts))])]),
      () => this.#op("Where", [this.#flag(), x, this.#item()]),
    ])();
  }

  /** Starts, lengthens or reads a sequence. */
  #useList(): void {
    const { items, lists } = this.#scope;
    if (lists.length === 0) for (const _ of range(2)) lists.push(this.#op("SequenceConstruct", [items[0], items[1]]));
    else if (this.#random.chance()) lists.push(this.#op("SequenceInsert", [this.#recent(lists), this.#item()]));
    else items.push(this.#lastOf(this.#recent(lists)));
  }

  #lastOf(list: GraphValue): GraphValue {
    return this.#op("SequenceAt", [list, this.#weight("int64", [], -1)]);
  }

  #steps(count: number): void {
    const { random, opset } = this.#s;
    const { items, flags, counts, depth } = this.#scope;
    for (const _ of range(count)) {
      if (depth < DEEPEST_NESTING && random.chance(0.3)) this.#flow(random.pick(["If", "Loop", "Scan"]));
      else if (opset >= 13 && random.chance(0.2)) this.#useList();
      else if (opset >= 11 && random.chance(0.15)) flags.push(this.#op("Less", [this.#recent(counts), counts[0]]));
      else items.push(random.chance(0.3) ? this.#unchanged(this.#item()) : this.#computed(this.#item()));
    }
  }

  /** A subgraph that returns `outputs` after a few steps. `declare` makes its inputs. */
  #subgraph(declare: () => GraphValue[], outputs: (inputs: GraphValue[]) => GraphValue[]): Graph {
    const outer = this.#scope;
    const start = this.#s.nodes.length;
    this.#scope = {
      items: [...outer.items],
      stacks: [...outer.stacks],
      flags: [...outer.flags],
      counts: [...outer.counts],
      lists: [...outer.lists],
      weights: [],
      depth: outer.depth + 1,
      named: 0,
    };
    const inputs = declare();
    this.#steps(this.#random.int(0, 3));
    const returned = outputs(inputs);
    const initializers = this.#random.chance() ? this.#scope.weights : [];
    this.#scope = outer;
    return new Graph({ inputs, outputs: returned, initializers, nodes: this.#s.nodes.splice(start) });
  }

  #parameters(pool: GraphValue[], type: ValueType, count: number): GraphValue[] {
    const inputs = range(count).map(() => inputValue(this.#name(), type));
    pool.push(...inputs);
    return inputs;
  }

  #itemParameters(count: number): GraphValue[] {
    return this.#parameters(this.#scope.items, tensorType("float32", this.#dims), count);
  }

  #results(count: number): GraphValue[] {
    return range(count).map(() => (this.#random.chance(0.3) ? this.#unchanged(this.#item()) : this.#item()));
  }

  /** How many sequences a node passes on. */
  #listCount(): number {
    return this.#scope.lists.length === 0 ? 0 : this.#random.int(0, 2);
  }

  #lists(count: number): GraphValue[] {
    return range(count).map(() => this.#recent(this.#scope.lists));
  }

  #keep(items: readonly GraphValue[], lists: readonly GraphValue[] = []): GraphValue[] {
    const read = [...lists.map((list) => this.#lastOf(list)), ...items];
    this.#scope.lists.push(...lists);
    this.#scope.items.push(...read);
    return read;
  }

  #flow(flow: Flow): GraphValue[] {
    if (flow === "Loop" && this.#s.opset >= 11 && this.#random.chance(0.1)) return this.#growing();
    return flow === "If" ? this.#if() : flow === "Loop" ? this.#loop() : this.#scan();
  }

  #if(): GraphValue[] {
    const [items, lists] = [this.#random.int(1, 3), this.#listCount()];
    const [then_branch, else_branch] = range(2).map(() =>
      this.#subgraph(
        () => [],
        () => [...this.#results(items), ...this.#lists(lists)],
      ),
    );
    const outputs = this.#node("If", [this.#flag()], { then_branch, else_branch }, items + lists);
    return this.#keep(outputs.slice(0, items), outputs.slice(items));
  }

  #loop(): GraphValue[] {
    const { random, opset } = this.#s;
    const [items, lists, stacked] = [random.int(1, 2), this.#listCount(), random.int(0, 2)];
    const stacksTrips = random.chance(0.2);
    const hasCondition = random.chance(0.8);
    const listType: ValueType = { kind: "sequence", element: tensorType("float32", null) };
    const body = this.#subgraph(
      () => [
        ...this.#parameters(this.#scope.counts, tensorType("int64", []), 1),
        ...this.#parameters(this.#scope.flags, tensorType("bool", []), 1),
        ...this.#itemParameters(items),
        ...this.#parameters(this.#scope.lists, listType, lists),
      ],
      ([trip, proceeds]) => [
        hasCondition && random.chance(0.4)
          ? this.#flag()
          : random.chance()
            ? proceeds
            : this.#op("Identity", [proceeds]),
        ...this.#results(items),
        ...this.#lists(lists),
        ...this.#results(stacked),
        ...(stacksTrips ? [trip] : []),
      ],
    );
    const mustRun = stacked > 0 && this.#dims !== this.#sizes;
    const trips =
      mustRun || random.chance()
        ? this.#weight("int64", [], Number(mustRun), MOST_TRIPS)
        : this.#recent(this.#scope.counts);
    const condition = mustRun || random.chance(0.7) ? this.#weight("bool", [], 1) : this.#flag();
    const inputs = [trips, hasCondition || opset < 11 ? condition : undefined, ...this.#results(items)];
    const outputs = this.#node("Loop", [...inputs, ...this.#lists(lists)], { body }, body.outputs.length - 1);
    const stacks = outputs.slice(items + lists);
    const sums = stacks.map((value, i) =>
      i < stacked
        ? this.#summed({ value, axis: 0 })
        : this.#op("Sin", [this.#op("Add", [this.#item(), this.#summed({ value: this.#float(value), axis: 0 })])]),
    );
    return [...this.#keep([...outputs.slice(0, items), ...sums], outputs.slice(items, items + lists)), ...stacks];
  }

  /** A Loop that only its condition ends, and whose carried value grows in each trip. */
  #growing(): GraphValue[] {
    const lifted = (x: GraphValue): GraphValue =>
      this.#s.opset < 13
        ? this.#op("Unsqueeze", [x], { axes: [0] })
        : this.#op("Unsqueeze", [x, this.#weight("int64", [1], 0)]);
    const body = this.#subgraph(
      () => [
        ...this.#parameters(this.#scope.counts, tensorType("int64", []), 1),
        ...this.#parameters(this.#scope.flags, tensorType("bool", []), 1),
        ...this.#parameters([], tensorType("float32", [null, ...this.#dims]), 1),
      ],
      ([trip, , grown]) => [
        this.#op("Less", [trip, this.#weight("int64", [], 0, 1)]),
        this.#op("Concat", [grown, lifted(this.#item())], { axis: 0 }),
      ],
    );
    const [value] = this.#node("Loop", [undefined, this.#flag(), lifted(this.#item())], { body }, 1);
    return [...this.#keep([this.#summed({ value, axis: 0 })]), value];
  }

  #scan(): GraphValue[] {
    const { random, opset } = this.#s;
    const states = random.int(0, 2);
    const scanned = range(random.int(1, 2)).map(() => this.#recent(this.#scope.stacks));
    const axes = random.ints(random.int(states === 0 ? 1 : 0, 2), 0, random.pick([0, 2]));
    const body = this.#subgraph(
      () => this.#itemParameters(states + scanned.length),
      () => this.#results(states + axes.length),
    );
    const spelt = (list: readonly number[]): number[] | undefined =>
      list.every((axis) => axis === 0) ? undefined : list.map((axis) => (opset < 11 ? axis : random.spell(axis, 3)));
    const directions = (count: number): number[] | undefined =>
      count > 0 && random.chance() ? random.ints(count, 0, 1) : undefined;
    const attributes = {
      body,
      num_scan_inputs: scanned.length,
      scan_input_axes: spelt(scanned.map(({ axis }) => axis)),
      scan_input_directions: directions(scanned.length),
      scan_output_axes: spelt(axes),
      scan_output_directions: directions(axes.length),
    };
    const inputs = [...this.#results(states), ...scanned.map(({ value }) => value)];
    const outputs = this.#node("Scan", inputs, attributes, states + axes.length);
    const stacks = axes.map((axis, i) => ({ value: outputs[states + i], axis }));
    this.#scope.stacks.push(...stacks);
    const sums = stacks.map((stack) => this.#summed(stack));
    return [...this.#keep([...outputs.slice(0, states), ...sums]), ...outputs.slice(states)];
  }
}

/** Their inputs may have open dims, and their loops' lengths may show only in a run. */
export const nestedGenerators: Generators = {
  NestedIf: (s) => new Nester(s, s.random.int(1, MOST_TRIPS)).outputs("If"),
  NestedLoop: (s) => new Nester(s, s.random.int(1, MOST_TRIPS)).outputs("Loop"),
  NestedScan: (s) => new Nester(s, s.random.int(1, MOST_TRIPS)).outputs("Scan"),
  NestedEmptyScan: (s) => new Nester(s, 0).outputs("Scan"),
};
