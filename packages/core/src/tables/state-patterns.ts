import { fail, type Limits, quote, suggestNames } from "../errors/index.ts";
import type { Graph } from "../graph/index.ts";
import { checkTensorSize } from "../ops/index.ts";
import { allocateStorage, elementCount, isFixed, type Tensor } from "../tensor/index.ts";
import type { InputProfile, ResolvedInput } from "./profile.ts";
import { specializations } from "./specialization.ts";

/** Marks a profile that a pattern made, whose state needs no `initial`. */
const FROM_PATTERN: unique symbol = Symbol("from a pattern");

type Profile = InputProfile & { readonly [FROM_PATTERN]?: boolean };

/** A profile for each input that the pattern matches and that is not `taken`. */
function expand(graph: Graph, pattern: InputProfile, source: string, taken: ReadonlySet<string>): Profile[] {
  const owner = `The pattern ${quote(pattern.name)}`;
  const [parts, sourceParts] = [pattern.name.split("*"), source.split("*")];
  if (parts.length !== sourceParts.length) {
    fail("StdError", `${owner} and its feedback ${quote(source)} must have the same number of "*".`);
  }
  const matcher = new RegExp(`^${parts.map((part) => part.replace(/\W/g, "\\$&")).join("(.*)")}$`, "s");
  const names = graph.inputs.map(({ name }) => name);
  const matches = names.map((name) => matcher.exec(name)).filter((match) => match !== null);
  if (matches.length === 0) fail("VariableNotFound", `${owner} matches no input. ${suggestNames(pattern.name, names)}`);
  return matches.flatMap(([name, ...texts]) => {
    if (taken.has(name)) return [];
    const feedback = sourceParts.map((part, i) => part + (texts[i] ?? "")).join("");
    if (graph.valuesByName.has(feedback)) return { ...pattern, name, feedback, [FROM_PATTERN]: true };
    const problem = `matches ${quote(name)}, but its feedback ${quote(feedback)} is not a value of the graph`;
    return fail("VariableNotFound", `${owner} ${problem}. ${suggestNames(feedback, graph.valuesByName.keys())}`);
  });
}

/** Replaces each state whose name has a `*` with the inputs that it matches. Names win, and then earlier patterns. */
export function expandStatePatterns(graph: Graph, profiles: readonly InputProfile[]): InputProfile[] {
  const taken = new Set(profiles.map(({ name }) => name));
  const formerNames = specializations.get(graph)?.formerNames;
  return profiles.flatMap((profile) => {
    const { name, feedback } = profile;
    if (feedback === undefined || !name.includes("*") || graph.valuesByName.has(name) || formerNames?.has(name)) {
      return profile;
    }
    const made = expand(graph, profile, feedback, taken);
    for (const each of made) taken.add(each.name);
    return made;
  });
}

/**
 * What a pattern's state starts as when its dims are open. It grows along the last open axis whose name its feedback
 * does not keep, so that axis is 0. Any other is taken for a batch of 1.
 */
export function emptyStart(graph: Graph, profile: Profile, input: ResolvedInput, limits: Limits): Tensor | undefined {
  const { name, type, feedback } = input;
  if (!profile[FROM_PATTERN] || feedback === undefined || type.kind !== "tensor") return undefined;
  const { dtype, dims: open } = type;
  if (dtype === null || open === null || isFixed(type.dims)) return undefined;
  const [before, after] = [name, feedback].map((each) => graph.value(each).dims ?? []);
  const isKept = (axis: number): boolean => typeof before[axis] === "string" && before[axis] === after[axis];
  const growing = open.findLastIndex((dim, axis) => typeof dim !== "number" && !isKept(axis));
  const dims = open.map((dim, axis) => (typeof dim === "number" ? dim : axis === growing ? 0 : 1));
  checkTensorSize(limits, dtype, dims, `the state ${quote(name)}`);
  return { dtype, dims, data: allocateStorage(dtype, elementCount(dims)) } as Tensor;
}
