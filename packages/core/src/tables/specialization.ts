import { type ErrorCode, fail, quote } from "../errors/index.ts";
import type { Graph } from "../graph/index.ts";
import { bytesOf, formatType, sameDims, sameType, type Tensor } from "../tensor/index.ts";
import { toValue } from "../tensor/values/convert.ts";
import type { Plan } from "./plan.ts";
import type { InputProfile, OutputProfile, ResolvedInput } from "./profile.ts";

/** What `optimizeModelData` assumed in making a graph. */
export interface Specialization {
  /** The table's plan, with the optimised graph. */
  readonly plan: Plan;
  /** The inputs of every table that the graph was specialised to, by name. */
  readonly inputs: ReadonlyMap<string, ResolvedInput>;
  /** The names of the values that the graph had before, which tell a value that is gone from a misspelt one. */
  readonly formerNames: ReadonlySet<string>;
}

/** Keyed by the graph, so that it follows a ModelData's clones. */
export const specializations: WeakMap<Graph, Specialization> = new WeakMap();

function refuse(code: ErrorCode, problem: string): never {
  const remedy = "Load the model again, or optimise a clone()";
  return fail(code, `optimizeModelData specialised this ModelData to another table: ${problem}. ${remedy}.`);
}

export function sameElements(a: Tensor, b: Tensor): boolean {
  if (a.dtype !== b.dtype || !sameDims(a.dims, b.dims)) return false;
  // Bytes tell -0 from 0, and take NaN to equal itself.
  const [left, right] = [a, b].map(({ data }): ArrayLike<unknown> => (Array.isArray(data) ? data : bytesOf(data)));
  for (let i = 0; i < left.length; i++) if (left[i] !== right[i]) return false;
  return true;
}

function checkSameInput({ name, dtype, dims, value }: InputProfile, earlier: ResolvedInput): void {
  const { type, pinned } = earlier;
  const was = `there the input ${quote(name)} was ${formatType(type)}`;
  if (type.kind === "tensor") {
    const asked = { ...type, dtype: dtype ?? type.dtype, dims: dims === undefined ? type.dims : dims };
    const code = asked.dtype === type.dtype ? "DimensionMismatch" : "InvalidDType";
    if (!sameType(asked, type)) refuse(code, `${was}, and here it is ${formatType(asked)}`);
  }
  if (pinned === undefined && value === undefined) return;
  if (pinned === undefined) refuse("InvalidGraph", `there the input ${quote(name)} was not pinned, and here it is`);
  if (value === undefined) refuse("InvalidGraph", `there the input ${quote(name)} was pinned, and here it is not`);
  const asked = toValue(value, type, `The pinned input ${quote(name)}`) as Tensor;
  if (!sameElements(asked, pinned))
    refuse("InvalidGraph", `there the input ${quote(name)} was pinned to another value`);
}

/** Refuses a table that a specialised graph cannot answer rightly. Gives the input profiles that still apply to it. */
export function profilesWithin(
  graph: Graph,
  inputs: readonly InputProfile[],
  outputs: readonly OutputProfile[],
): readonly InputProfile[] {
  const specialization = specializations.get(graph);
  if (specialization === undefined) return inputs;
  const { formerNames, plan } = specialization;
  const remaining = new Set(graph.inputs.map(({ name }) => name));
  for (const name of [...outputs.map(({ name }) => name), ...inputs.flatMap(({ feedback }) => feedback ?? [])]) {
    if (!graph.valuesByName.has(name) && formerNames.has(name))
      refuse("VariableNotFound", `the value ${quote(name)} is gone`);
  }
  return inputs.filter((input) => {
    const { name } = input;
    const earlier = specialization.inputs.get(name);
    if (earlier !== undefined) checkSameInput(input, earlier);
    if (earlier !== undefined || plan.ignored.includes(name)) return remaining.has(name);
    // Even a value that is still there may have been merged with another, or have had its shape folded away.
    if (formerNames.has(name) || graph.valuesByName.has(name)) {
      refuse(
        graph.valuesByName.has(name) ? "InvalidGraph" : "VariableNotFound",
        `there the graph was not cut at ${quote(name)}, and here it is`,
      );
    }
    return true;
  });
}

/** Refuses a plan that needs an input which its table, made for the graph as it was before, did not have. */
export function checkSameCuts(plan: Plan, original: Plan): void {
  const expected = new Set(original.inputs.map(({ name }) => name));
  const cut = plan.inputs.find(({ name }) => !expected.has(name));
  if (cut !== undefined) refuse("InvalidGraph", `there the graph was cut at ${quote(cut.name)}, and here it is not`);
}
