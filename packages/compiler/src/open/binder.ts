import { checkLimit, elementCount, type Limits, type Tensor, type TypedArray } from "@sardonyx/core/kit";
import type { Compiled } from "../compile.ts";
import { aligned } from "../memory/allocator.ts";
import type { Berth } from "../memory/plan.ts";
import type { Region } from "../program/region.ts";
import { type HostStep, hostStepsOf } from "../program/steps.ts";
import type { View } from "../program/view.ts";
import type { Guard, SizePlan } from "../sizes/phases.ts";
import type { Definition } from "../sizes/polynomials.ts";
import { phaseOf, type Size, type Variable } from "../sizes/size.ts";

/** The memory that a program runs in. */
export interface Workspace {
  /** The elements of `sizesRegion`. */
  words(): Int32Array;
  /** Finds room for the berths of a phase, which need not keep their contents. Other phases' stay where they are. */
  place(phase: number, berths: readonly Berth[], bytes: readonly number[]): void;
  elements(region: Region, offset: number, length: number): TypedArray;
  /** Throws the fault that the run has raised, if it has. */
  checkFault(): void;
}

/** Ends a run for which the program's code is not right. */
export class BrokenGuesses extends Error {
  readonly guesses: readonly string[];

  constructor(guesses: readonly string[]) {
    super("A guess of the compiler does not hold.");
    this.guesses = guesses;
  }
}

interface PhaseWork {
  readonly definitions: Definition[];
  readonly words: number[];
  readonly berths: Berth[];
  bytes: number;
}

/** Works out a program's sizes as it runs, and does its host steps. */
export class Binder {
  /** Whether a run that has begun may yet turn out to need other code. */
  readonly mayBreakLate: boolean;
  readonly #plan: SizePlan;
  readonly #hostSteps: readonly HostStep[];
  readonly #work: readonly PhaseWork[];
  readonly #values: Float64Array;
  readonly #workspace: Workspace;
  readonly #limits: Limits;
  readonly #fixedBytes: number;
  readonly #latePremises: readonly Guard[];
  #heldPremises = 0;
  #afterCapacities: readonly Definition[] | undefined;

  constructor({ program, memory }: Compiled, plan: SizePlan, workspace: Workspace, limits: Limits) {
    const { algebra, phases } = plan;
    this.#plan = plan;
    this.#hostSteps = hostStepsOf(program.steps);
    this.#values = new Float64Array(algebra.atomCount);
    this.#workspace = workspace;
    this.#limits = limits;
    this.#fixedBytes = memory.arenaBytes + memory.portBytes;
    this.#work = phases.map(() => ({ definitions: [], words: [], berths: [], bytes: 0 }));
    for (const definition of algebra.definitions) this.#work[definition.atom.phase].definitions.push(definition);
    for (const [word, size] of algebra.words.entries()) this.#work[phaseOf(size)].words.push(word);
    for (const berth of new Set(memory.berths.values())) this.#work[berth.phase].berths.push(berth);
    const lateGuards = phases.slice(1).flatMap(({ checks }) => checks.filter((check) => "guesses" in check));
    this.mayBreakLate = lateGuards.length > 0;
    this.#latePremises = lateGuards.filter(({ isPremise }) => isPremise);
  }

  readonly sizeOf = (size: Size): number => this.#plan.algebra.evaluate(size, this.#values);

  /** The guesses that may be behind an error of this run, as their premises have yet to be checked. */
  get unproven(): string[] {
    return this.#heldPremises < this.#latePremises.length ? this.#latePremises.flatMap(({ guesses }) => guesses) : [];
  }

  forgetPremises(): void {
    this.#heldPremises = 0;
  }

  /** Binds the inputs' dims, and gives the guesses that they break, if any guard fails. It takes no memory. */
  admit(inputs: readonly { readonly dims: readonly number[] }[]): readonly string[] | undefined {
    return this.#bind(
      0,
      this.#plan.inputAxes.map(([input, axis]) => inputs[input].dims[axis]),
    );
  }

  /** Readies the memory for the inputs that were admitted last. */
  start(capacities: ReadonlyMap<Variable, number>): void {
    const { algebra } = this.#plan;
    for (const [symbol, value] of capacities) this.#values[algebra.idOf(symbol)] = value;
    if (capacities.size > 0) algebra.define(this.#definitionsAfter(capacities), this.#values);
    for (const work of this.#work) work.bytes = 0;
    this.#place(0);
  }

  tensorAt({ region, offset, dims }: Pick<View, "region" | "offset" | "dims">): Tensor<TypedArray> {
    const sizes = dims.map(this.sizeOf);
    const count = elementCount(sizes);
    // An empty view may start anywhere.
    const data = this.#workspace.elements(region, count === 0 ? 0 : this.sizeOf(offset), count);
    return { dtype: region.dtype, dims: sizes, data };
  }

  /** What the statement `host` calls. */
  readonly doStep = (number: number): void => {
    const { inputs, outputs, phase, compute } = this.#hostSteps[number];
    const checksPremise =
      phase !== undefined && this.#latePremises.includes(this.#plan.phases[phase].checks[0] as Guard);
    if (!checksPremise) this.#workspace.checkFault();
    const tensors = inputs.map((view) => this.tensorAt(view));
    const result = compute(tensors, this.sizeOf);
    const isInPlace = (data: TypedArray): boolean => tensors.some((tensor) => tensor.data.buffer === data.buffer);
    const elements = result.outputs?.map((data) => (isInPlace(data) ? data.slice() : data)) ?? [];
    if (phase !== undefined) {
      const broken = this.#bind(phase, result.sizes ?? []);
      if (broken !== undefined) throw new BrokenGuesses(broken);
      this.#place(phase);
    }
    for (const [i, data] of elements.entries()) (this.tensorAt(outputs[i]).data as Uint8Array).set(data as Uint8Array);
  };

  /** The definitions of phase 0 that follow from the capacities. */
  #definitionsAfter(capacities: ReadonlyMap<Variable, number>): readonly Definition[] {
    this.#afterCapacities ??= this.#plan.algebra.dependents(this.#work[0].definitions, [...capacities.keys()]);
    return this.#afterCapacities;
  }

  #bind(phase: number, sizes: readonly number[]): readonly string[] | undefined {
    const { algebra, phases } = this.#plan;
    const { symbols, checks } = phases[phase];
    for (let i = 0; i < symbols.length; i++) this.#values[algebra.idOf(symbols[i])] = sizes[i];
    algebra.define(this.#work[phase].definitions, this.#values);
    let broken: string[] | undefined;
    for (const check of checks) {
      const holds = this.sizeOf(check.size) >= 0;
      if ("complain" in check) {
        // After a broken guess, the sizes are not those of the model.
        if (!holds && broken === undefined) check.complain(this.sizeOf);
      } else if (holds) this.#heldPremises += Number(phase > 0 && check.isPremise === true);
      else if (check.isPremise) return check.guesses;
      else broken = [...(broken ?? []), ...check.guesses];
    }
    return broken;
  }

  #place(phase: number): void {
    const work = this.#work[phase];
    for (const check of this.#plan.phases[phase].bounds) check(this.sizeOf);
    if (work.berths.length > 0) {
      const bytes = work.berths.map(({ sizes }) => aligned(Math.max(0, ...Array.from(sizes, this.sizeOf))));
      work.bytes = bytes.reduce((sum, each) => sum + each, 0);
      const total = this.#work.reduce((sum, each) => sum + each.bytes, this.#fixedBytes);
      checkLimit(this.#limits, "arenaBytes", total, "The size in bytes of the working tensors");
      this.#workspace.place(phase, work.berths, bytes);
    }
    const words = this.#workspace.words();
    for (const word of work.words) words[word] = this.sizeOf(this.#plan.algebra.words[word]);
  }
}
