import {
  Draft,
  type DType,
  dtypeInfo,
  Graph,
  type GraphValue,
  inputValue,
  isNarrowFloat,
  tensorType,
  type ValueType,
} from "@sardonyx/core/kit";

/** The first opset in which sequences and optionals pass through Loop, If and Identity. */
export const CONTAINER_OPSET = 16;

/** The dtype in which a tensor crosses the engine's JavaScript API. It holds every value of `dtype` exactly. */
export function carrierOf(dtype: DType): DType {
  if (isNarrowFloat(dtype)) return dtype === "float16" ? dtype : "float32";
  const { bits, kind } = dtypeInfo[dtype];
  return bits >= 8 ? dtype : kind === "int" ? "int8" : "uint8";
}

export function cast(draft: Draft, value: GraphValue, dtype: DType): GraphValue {
  if (value.dtype === dtype) return value;
  // Saturation would turn an infinity into the largest finite value.
  const keepsInfinity = dtype === "float8e5m2" ? { saturate: 0 } : {};
  return draft.op("Cast", [value], { to: dtypeInfo[dtype].code, ...keepsInfinity });
}

/** The dtype of a sequence's tensors. Nothing for any other type, and where it is unknown. */
export function elementDTypeOf(type: ValueType): DType | undefined {
  return (type.kind === "sequence" && type.element.kind === "tensor" && type.element.dtype) || undefined;
}

export function subgraph(outer: Draft, inputs: readonly GraphValue[], build: (draft: Draft) => GraphValue[]): Graph {
  const draft = new Draft({ opset: outer.opset, limits: outer.limits });
  const outputs = build(draft);
  return new Graph({ inputs, outputs, nodes: draft.nodes });
}

/** A Loop that takes the values `carried` through `step`, `count` times. */
export function repeat(
  draft: Draft,
  count: GraphValue,
  carried: readonly GraphValue[],
  step: (draft: Draft, index: GraphValue, carried: readonly GraphValue[]) => GraphValue[],
): readonly GraphValue[] {
  const index = inputValue("index", tensorType("int64", []));
  const proceed = inputValue("proceed", tensorType("bool", []));
  const state = carried.map(({ type }) => inputValue("carried", type));
  const body = subgraph(draft, [index, proceed, ...state], (inner) => [
    inner.op("Identity", [proceed]),
    ...step(inner, index, state),
  ]);
  return draft.node("Loop", [count, draft.scalar("bool", 1), ...carried], { body }, carried.length).outputs;
}

export function choose(
  draft: Draft,
  condition: GraphValue,
  ifTrue: (draft: Draft) => GraphValue[],
  ifFalse: (draft: Draft) => GraphValue[],
): readonly GraphValue[] {
  const branches = { then_branch: subgraph(draft, [], ifTrue), else_branch: subgraph(draft, [], ifFalse) };
  return draft.node("If", [condition], branches, branches.then_branch.outputs.length).outputs;
}
