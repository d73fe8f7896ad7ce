import { type Constant, checkLimit, elementCount, type Limits, type Node, quote, sameDims } from "@sardonyx/core/kit";
import type { Engine, TfTensor, TfType } from "../engine/engine.ts";
import { upload } from "../engine/transfer.ts";
import { Block, type Instruction } from "./block.ts";
import { type KernelCall, type Recipe, Slot } from "./slot.ts";

/** A recipe repeats the parts that it shares, so a longer computation on weights stays in the program. */
const MOST_RECIPE_COST = 32;
const ARRAYS = { float32: Float32Array, int32: Int32Array, bool: Uint8Array };

const constantIds = new WeakMap<Constant, number>();
let nextConstantId = 0;

/** Tells apart what JSON does not: the infinities, NaN and -0. */
const show = (_key: string, value: unknown): unknown =>
  typeof value === "number" ? (Object.is(value, -0) ? "-0" : String(value)) : value;

function invoke(engine: Engine, { kernel, inputs, attributes }: KernelCall, get: (slot: Slot) => TfTensor): TfTensor {
  if (Array.isArray(inputs)) return engine.kernel(kernel, inputs.map(get), attributes);
  const tensors: Record<string, TfTensor> = {};
  for (const [name, slot] of Object.entries(inputs)) tensors[name] = get(slot);
  return engine.kernel(kernel, tensors, attributes);
}

const tensorIn = (slot: Slot): TfTensor => slot.tensor;
const reshaping = (x: Slot, shape: readonly number[]): KernelCall => ({
  kernel: "Reshape",
  inputs: { x },
  attributes: { shape },
});

function recipeFor(call: KernelCall): Recipe | undefined {
  const sources = Object.values(call.inputs);
  const cost = sources.reduce((sum, { recipe }) => sum + (recipe?.cost ?? Infinity), 1);
  if (cost > MOST_RECIPE_COST) return undefined;
  const operands = sources.map(({ recipe, shape }) => `${recipe?.key}[${shape}]`);
  return {
    key: `${call.kernel}${JSON.stringify(call.attributes, show)}(${operands})`,
    cost,
    make(engine, shape) {
      const x = invoke(engine, call, (slot) => (slot.recipe as Recipe).make(engine, slot.shape));
      return engine.kernel("Reshape", { x }, { shape });
    },
  };
}

/** Records the kernel calls of a program. Equal calls are made once, and calls on weights alone when it is built. */
export class Trace {
  readonly engine: Engine;
  readonly limits: Limits;
  /** The node being translated, for the errors of its steps. */
  node: Node | undefined;
  #steps: Instruction[] = [];
  /** The results of the calls so far, for each block that is open. */
  readonly #scopes: Map<string, Slot>[] = [];

  constructor(engine: Engine, limits: Limits) {
    this.engine = engine;
    this.limits = limits;
  }

  weight(name: string, constant: Constant, type: TfType): Slot {
    const id = constantIds.get(constant) ?? nextConstantId++;
    constantIds.set(constant, id);
    const make: Recipe["make"] = (engine, shape) => upload(engine, constant.peek(), shape, `The weight ${quote(name)}`);
    return new Slot(type, constant.dims, { recipe: { key: `#${id}`, cost: 1, make } });
  }

  /** A constant of the translation's own. One value fills the whole shape. */
  table(type: TfType, shape: readonly number[], values: readonly number[]): Slot {
    const count = this.#checkedCount(shape);
    const make: Recipe["make"] = (engine, wanted) => {
      const data = values.length === 1 ? new ARRAYS[type](count).fill(values[0]) : new ARRAYS[type](values);
      return engine.tensor(data, wanted, type);
    };
    return new Slot(type, shape, { recipe: { key: type + JSON.stringify(values, show), cost: 1, make } });
  }

  /** `type` and `shape` say what the kernel gives. */
  call(
    kernel: string,
    inputs: KernelCall["inputs"],
    attributes: KernelCall["attributes"],
    type: TfType,
    shape: readonly number[],
  ): Slot {
    if (this.#checkedCount(shape) === 0) return this.table(type, shape, []);
    const call = { kernel, inputs, attributes };
    const recipe = recipeFor(call);
    if (recipe !== undefined) return new Slot(type, shape, { recipe });
    const key = `${kernel}${JSON.stringify(attributes, show)}${Object.values(inputs).map(({ id }) => id)}`;
    const slot = this.#scopes.findLast((scope) => scope.has(key))?.get(key) ?? this.#record(call, type, shape);
    this.#scopes.at(-1)?.set(key, slot);
    return slot;
  }

  reshape(slot: Slot, shape: readonly number[]): Slot {
    if (sameDims(slot.shape, shape)) return slot;
    if (slot.recipe !== undefined) return new Slot(slot.type, shape, { recipe: slot.recipe });
    const { kernel, inputs, attributes } = reshaping(slot, shape);
    return this.call(kernel, inputs, attributes, slot.type, shape);
  }

  /** Adds a step that is more than one kernel call. */
  add(step: Omit<Instruction, "node">): void {
    for (const { shape } of step.writes) this.#checkedCount(shape);
    this.#steps.push({ ...step, node: this.node });
  }

  /** Gathers the steps that `write` adds, which may read the slots of the blocks around. */
  block(inputs: readonly Slot[], write: () => readonly Slot[]): Block {
    const [outer, node] = [this.#steps, this.node];
    this.#steps = [];
    this.#scopes.push(new Map());
    const results = write();
    const unclaimed = new Set(this.#steps.flatMap(({ writes }) => writes));
    // The caller frees each result, so one that is not the block's own gets a second handle on the same data.
    const outputs = results.map((slot) =>
      unclaimed.delete(slot) ? slot : this.#record(reshaping(slot, slot.shape), slot.type, slot.shape),
    );
    const block = new Block(inputs, this.#steps, outputs);
    this.#scopes.pop();
    [this.#steps, this.node] = [outer, node];
    return block;
  }

  #record(call: KernelCall, type: TfType, shape: readonly number[]): Slot {
    const slot = new Slot(type, shape, { call });
    this.add({
      reads: Object.values(call.inputs),
      writes: [slot],
      run: ({ engine }) => [invoke(engine, call, tensorIn)],
    });
    return slot;
  }

  #checkedCount(shape: readonly number[]): number {
    const count = elementCount(shape);
    checkLimit(this.limits, "tensorBytes", 4 * count, "the size in bytes of a tensor that it makes");
    return count;
  }
}
