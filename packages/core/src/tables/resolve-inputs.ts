import { checkLimit, fail, type Limits, quote, suggestNames } from "../errors/index.ts";
import { type Graph, type GraphValue, inputValue, type SavedState, savedStatesOf } from "../graph/index.ts";
import { transformGraph } from "../ops/index.ts";
import {
  asStored,
  formatType,
  isFixed,
  isTensor,
  type Tensor,
  tensorType,
  type Value,
  type ValueType,
} from "../tensor/index.ts";
import { copyTensor, copyValue, toValue } from "../tensor/values/convert.ts";
import { type InputProfile, namesBind, type ResolvedInput } from "./profile.ts";
import { emptyStart } from "./state-patterns.ts";

export function findValue(graph: Graph, name: string, role: string): GraphValue {
  const value = graph.valuesByName.get(name);
  if (value !== undefined) return value;
  const nearest = suggestNames(name, graph.valuesByName.keys());
  return fail("VariableNotFound", `${role} ${quote(name)} is not a value of the graph. ${nearest}`);
}

function mergeType({ name, dtype, dims }: InputProfile, known: ValueType): ValueType {
  if (dtype === undefined && dims === undefined) return known;
  if (known.kind === "unknown") return tensorType(dtype ?? null, dims ?? null);
  const owner = `The input ${quote(name)}`;
  if (known.kind === "optional") return { ...known, element: mergeType({ name, dtype, dims }, known.element) };
  if (known.kind !== "tensor") {
    if (dtype === undefined && dims === null) return known;
    return fail("InvalidDType", `${owner} is ${formatType(known)}, but the table gives it a tensor's dtype or dims.`);
  }
  if (dtype !== undefined && known.dtype !== null && dtype !== known.dtype) {
    fail("InvalidDType", `${owner} is ${known.dtype} in the graph, but the table gives ${dtype}.`);
  }
  return tensorType(dtype ?? known.dtype, dims === undefined ? known.dims : dims);
}

function pinnedValue({ name, value }: InputProfile, type: ValueType): Tensor {
  const owner = `The pinned input ${quote(name)}`;
  const pinned = toValue(value, type, owner);
  return isTensor(pinned)
    ? copyTensor(pinned)
    : fail("InvalidDType", `${owner} is ${formatType(type)}, but only a tensor can be pinned.`);
}

function resolveInput(profile: InputProfile, known: ValueType, limits: Limits): ResolvedInput {
  const { name, feedback } = profile;
  const type = mergeType(profile, known);
  if (type.kind === "tensor")
    checkLimit(limits, "rank", type.dims?.length ?? 0, `The rank of the input ${quote(name)}`);
  if (profile.value !== undefined) {
    const pinned = pinnedValue(profile, type);
    return { name, type: tensorType(pinned.dtype, pinned.dims), namesBind: false, pinned };
  }
  const initial =
    profile.initial === undefined
      ? undefined
      : copyValue(toValue(profile.initial, type, `The initial value of ${quote(name)}`));
  return { name, type, namesBind: namesBind(profile), feedback, initial };
}

function savedInitial(graph: Graph, { input, initial }: SavedState): Value | undefined {
  if (initial === undefined) return undefined;
  const { constant } = findValue(graph, initial, `The saved start of the state ${quote(input)},`);
  return asStored(
    constant?.tensor ?? fail("InvalidGraph", `The saved start of the state ${quote(input)} is not a weight.`),
  );
}

/** Makes state of the variables that the graph itself records, unless the table says otherwise. */
function withSavedState(input: ResolvedInput, saved: SavedState | undefined, graph: Graph): ResolvedInput {
  if (saved === undefined || input.pinned !== undefined) return input;
  return { ...input, feedback: input.feedback ?? saved.output, initial: input.initial ?? savedInitial(graph, saved) };
}

/** What inference knows of inner values, or else what the file declares. What lies above a cut may well be faulty. */
function typesAtCuts(
  graph: Graph,
  cuts: GraphValue[],
  known: ReadonlyMap<GraphValue, ResolvedInput>,
  limits: Limits,
): ValueType[] {
  const bindings = new Map(Array.from(known, ([value, { name, type }]) => [value, inputValue(name, type)]));
  const { outputs } = transformGraph(graph.pruned(cuts), { bindings, limits, lenient: true });
  return cuts.map((cut, i) => {
    const { type, dtype, dims } = outputs[i];
    if (type.kind === "unknown") return cut.type;
    return type.kind === "tensor" ? tensorType(dtype ?? cut.dtype, dims ?? cut.dims) : type;
  });
}

/** Every input of the graph and every cut, in the table's order and then the file's. */
export function resolveInputs(graph: Graph, profiles: readonly InputProfile[], limits: Limits): ResolvedInput[] {
  const listed = new Map(profiles.map((profile) => [findValue(graph, profile.name, "The input"), profile]));
  for (const input of graph.inputs) if (!listed.has(input)) listed.set(input, { name: input.name });
  const resolved = new Map<GraphValue, ResolvedInput>();
  const cuts: GraphValue[] = [];
  for (const [value, profile] of listed) {
    if (value.producer === undefined) resolved.set(value, resolveInput(profile, value.type, limits));
    else cuts.push(value);
  }
  const cutTypes = cuts.length === 0 ? [] : typesAtCuts(graph, cuts, resolved, limits);
  const knownAtCut = new Map(cuts.map((cut, i) => [cut, cutTypes[i]]));
  const saved = new Map(savedStatesOf(graph).map((state) => [state.input, state]));
  return Array.from(listed, ([value, profile]) => {
    const input = resolved.get(value) ?? checkCut(resolveInput(profile, knownAtCut.get(value) ?? value.type, limits));
    const state = withSavedState(input, saved.get(input.name), graph);
    return checkState({ ...state, initial: state.initial ?? emptyStart(graph, profile, state, limits) });
  });
}

function checkCut(input: ResolvedInput): ResolvedInput {
  const { name, type } = input;
  if (type.kind !== "unknown" && (type.kind !== "tensor" || type.dtype !== null)) return input;
  return fail("InvalidDType", `The graph is cut at ${quote(name)}, whose dtype is not known. Give it in the table.`);
}

function checkState(input: ResolvedInput): ResolvedInput {
  const { name, type, feedback, initial } = input;
  if (feedback === undefined && initial !== undefined) {
    fail("StdError", `The input ${quote(name)} has an initial value but no feedback. To pin it, give \`value\`.`);
  }
  if (
    feedback !== undefined &&
    initial === undefined &&
    !(type.kind === "tensor" && type.dtype && isFixed(type.dims))
  ) {
    const remedy = "Fix its dims, or give `initial`, which may be empty";
    fail(
      "DimensionMismatch",
      `The state ${quote(name)} is ${formatType(type)}, so it cannot start as zeros. ${remedy}.`,
    );
  }
  return input;
}
