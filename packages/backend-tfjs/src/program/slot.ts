import type { Engine, TfTensor, TfType } from "../engine/engine.ts";

/** How to make a tensor that is the same in every run. */
export interface Recipe {
  /** Equal for recipes that make equal elements, in any program. */
  readonly key: string;
  /** How many uploads and kernel calls it takes. */
  readonly cost: number;
  make(engine: Engine, shape: readonly number[]): TfTensor;
}

export interface KernelCall {
  readonly kernel: string;
  /** By name, or a list for a kernel that takes any number. */
  readonly inputs: Readonly<Record<string, Slot>> | readonly Slot[];
  readonly attributes: Readonly<Record<string, unknown>>;
}

let nextId = 0;

/** The place of one tensor in a program. */
export class Slot {
  readonly id: number = nextId++;
  readonly type: TfType;
  readonly shape: readonly number[];
  readonly recipe: Recipe | undefined;
  /** The call that fills it, if one kernel does. */
  readonly call: KernelCall | undefined;
  /** Set while a run needs it, or for the program's life when there is a recipe. */
  tensor!: TfTensor;

  constructor(type: TfType, shape: readonly number[], origin: { recipe?: Recipe; call?: KernelCall } = {}) {
    this.type = type;
    this.shape = shape;
    this.recipe = origin.recipe;
    this.call = origin.call;
  }
}
