import { fail, type Limits, quote, resolveLimits, suggestNames } from "../errors/index.ts";
import { ModelData } from "../files/model-data.ts";
import type { Graph } from "../graph/index.ts";
import type { Dims, DType, ValueType } from "../tensor/index.ts";
import { describeGiven } from "../tensor/values/given.ts";
import { makePlan, outputType, type Plan } from "./plan.ts";
import {
  checkInputProfiles,
  checkOutputProfiles,
  type InputProfile,
  KEEPS_FILE_NAMES,
  type OutputProfile,
  type ResolvedInput,
} from "./profile.ts";
import { resolveInputs } from "./resolve-inputs.ts";
import { checkSameCuts, profilesWithin, specializations } from "./specialization.ts";
import { expandStatePatterns } from "./state-patterns.ts";

export interface TableOptions {
  readonly limits?: Partial<Limits> | undefined;
}

/** The inputs and outputs of a model to be built, and the types of all the values between them. */
export interface VariableProfileTable {
  /** `null` for what is not a tensor, or is known only after a run. */
  getDType(name: string): DType | null;
  /** `null` for what is not a tensor, or has a rank that is known only after a run. */
  getDims(name: string): Dims | null;
}

export class ProfileTable implements VariableProfileTable {
  readonly limits: Limits;
  readonly #source: Graph;
  readonly #plan: Plan;

  constructor(inputs: readonly InputProfile[], outputs: readonly OutputProfile[], source: Graph, limits: Limits) {
    this.limits = limits;
    this.#source = source;
    this.#plan = planGraph(source, inputs, outputs, limits);
  }

  getDType(name: string): DType | null {
    const type = this.#typeOf(name);
    return type.kind === "tensor" ? type.dtype : null;
  }

  getDims(name: string): Dims | null {
    const type = this.#typeOf(name);
    return type.kind === "tensor" ? (type.dims?.slice() ?? null) : null;
  }

  /** The table applied to the graph that it was made for. */
  get plan(): Plan {
    return this.#plan;
  }

  /** The table applied to `graph`, which may be another than it was made for. */
  planFor(graph: Graph, limits: Limits): Plan {
    if (graph === this.#source) return this.#plan;
    const { inputs, outputs, ignored } = this.#plan;
    const specialized = specializations.get(graph)?.plan;
    if (specialized?.inputs === inputs) return specialized;
    const plan = planGraph(graph, inputs.map(asProfile), outputs, limits);
    if (specialized !== undefined) checkSameCuts(plan, this.#plan);
    return { ...plan, ignored: [...ignored, ...plan.ignored] };
  }

  #typeOf(name: string): ValueType {
    const { graph, inputs, outputs, dimNames } = this.#plan;
    const type = inputs.find((input) => input.name === name)?.type ?? graph.valuesByName.get(name)?.type;
    if (type !== undefined) {
      return dimNames.outside(outputType(outputs.find((output) => output.name === name) ?? { name }, type));
    }
    if (this.#source.valuesByName.has(name)) {
      fail("VariableNotFound", `The table has no value ${quote(name)}, as its outputs do not need that one.`);
    }
    const given = String(name);
    return fail(
      "VariableNotFound",
      `The table has no value ${quote(given)}. ${suggestNames(given, graph.valuesByName.keys())}`,
    );
  }
}

function planGraph(
  graph: Graph,
  inputs: readonly InputProfile[],
  outputs: readonly OutputProfile[],
  limits: Limits,
): Plan {
  const applicable = profilesWithin(graph, expandStatePatterns(graph, inputs), outputs);
  return makePlan(graph, resolveInputs(graph, applicable, limits), outputs, limits);
}

function asProfile({ name, type, namesBind, pinned, feedback, initial }: ResolvedInput): InputProfile {
  const tensor =
    type.kind === "tensor" ? { dtype: type.dtype ?? undefined, dims: type.dims, [KEEPS_FILE_NAMES]: !namesBind } : {};
  return { name, ...tensor, value: pinned, feedback, initial };
}

export function checkModelData(data: unknown): ModelData {
  if (data instanceof ModelData) return data;
  const hint = data instanceof Promise ? " Is an await missing?" : "";
  return fail("StdError", `Expected a ModelData, but got ${describeGiven(data)}.${hint}`);
}

export function checkTable(table: unknown): ProfileTable {
  return table instanceof ProfileTable
    ? table
    : fail("StdError", `Expected a VariableProfileTable, but got ${describeGiven(table)}.`);
}

/** Chooses a model's inputs and outputs, and infers every value between them. A mistake of shape surfaces here. */
export function makeVariableProfileTable(
  inputs: readonly (string | InputProfile)[],
  outputs: readonly (string | OutputProfile)[],
  data: ModelData,
  options: TableOptions = {},
): VariableProfileTable {
  const { graph, limits } = checkModelData(data);
  return new ProfileTable(
    checkInputProfiles(inputs),
    checkOutputProfiles(outputs),
    graph,
    resolveLimits(options.limits, limits),
  );
}

/** Collects a table's profiles one at a time. Each is checked as it is added. */
export class VariableProfileTableBuilder {
  #inputs: readonly InputProfile[] = [];
  #outputs: readonly OutputProfile[] = [];

  addInputProfile(name: string, dtype: DType, dims: Dims): this {
    this.#inputs = checkInputProfiles([...this.#inputs, { name, dtype, dims }]);
    return this;
  }

  addOutputProfile(name: string, dtype?: DType): this {
    this.#outputs = checkOutputProfiles([...this.#outputs, { name, dtype }]);
    return this;
  }

  build(data: ModelData, options?: TableOptions): VariableProfileTable {
    return makeVariableProfileTable(this.#inputs, this.#outputs, data, options);
  }
}

export function makeVariableProfileTableBuilder(): VariableProfileTableBuilder {
  return new VariableProfileTableBuilder();
}
