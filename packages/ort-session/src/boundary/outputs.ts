import {
  type Draft,
  type DType,
  elementCount,
  fail,
  formatDims,
  type GraphValue,
  type Node,
  type Scalar,
  type Tensor,
  toNumbers,
  type Value,
  zeros,
} from "@sardonyx/core/kit";
import { CONTAINER_OPSET, carrierOf, cast, choose, elementDTypeOf, repeat } from "./glue.ts";

/** Gets a value out of the engine, whose API gives only tensors of the common dtypes. */
export interface OutputAdapter {
  /** The engine's outputs that together stand for the value. */
  readonly parts: readonly GraphValue[];
  unpack(tensors: readonly Tensor[]): Value;
}

/** `layout` lists each tensor's rank, then its dims. */
function unpackSequence([{ dtype, data }, layout]: readonly Tensor[]): Tensor[] {
  const numbers = toNumbers(layout);
  const tensors: Tensor[] = [];
  for (let at = 0, start = 0; at < numbers.length; at += 1 + numbers[at]) {
    const dims = numbers.slice(at + 1, at + 1 + numbers[at]);
    tensors.push({ dtype, dims, data: data.slice(start, start + elementCount(dims)) });
    start += elementCount(dims);
  }
  return tensors;
}

function sequenceAdapter(draft: Draft, sequence: GraphValue, dtype: DType): OutputAdapter {
  draft.opset = Math.max(draft.opset, CONTAINER_OPSET);
  // An empty sequence cannot be concatenated, so each starts with an empty tensor.
  const starts = [dtype, "int64" as const].map((each) =>
    draft.op("SequenceConstruct", [draft.constant(zeros(each, [0]))]),
  );
  const lists = repeat(draft, draft.op("SequenceLength", [sequence]), starts, (body, index, [elements, layout]) => {
    const tensor = body.op("SequenceAt", [sequence, index]);
    const shape = body.op("Shape", [tensor]);
    return [
      body.op("SequenceInsert", [elements, body.op("Reshape", [tensor, body.ints([-1])])]),
      body.op("SequenceInsert", [layout, body.op("Concat", [body.op("Shape", [shape]), shape], { axis: 0 })]),
    ];
  });
  return { parts: lists.map((list) => draft.op("ConcatFromSequence", [list], { axis: 0 })), unpack: unpackSequence };
}

function optionalAdapter(draft: Draft, optional: GraphValue): OutputAdapter {
  draft.opset = Math.max(draft.opset, CONTAINER_OPSET);
  const isPresent = draft.op("OptionalHasElement", [optional]);
  let inner: OutputAdapter;
  const present = (branch: Draft): GraphValue[] => {
    inner = outputAdapter(branch, branch.op("OptionalGetElement", [optional]));
    return [...inner.parts];
  };
  const absent = (branch: Draft): GraphValue[] =>
    inner.parts.map(({ dtype }) => branch.constant(zeros(dtype ?? "float32", [0])));
  return {
    parts: [isPresent, ...choose(draft, isPresent, present, absent)],
    unpack: ([flag, ...tensors]) => (flag.data[0] ? inner.unpack(tensors) : null),
  };
}

/** No operator takes a map apart, so the engine gives the scores and the maps are made here. */
function zipMapAdapter({ inputs, attributes }: Node): OutputAdapter {
  const labels: readonly (string | bigint)[] =
    attributes.optional("classlabels_strings", "strings") ??
    attributes.required("classlabels_int64s", "ints").map(BigInt);
  return {
    parts: inputs.filter((input) => input !== undefined),
    unpack([{ dims, data }]) {
      if (dims.at(-1) !== labels.length) {
        fail(
          "DimensionMismatch",
          `ZipMap has ${labels.length} labels, but its scores have the dims ${formatDims(dims)}.`,
        );
      }
      const mapOfRow = (row: number): Value =>
        new Map<string | bigint, Scalar>(labels.map((label, i) => [label, data[row * labels.length + i]]));
      return Array.from({ length: dims.length === 1 ? 1 : dims[0] }, (_, row) => mapOfRow(row));
    },
  };
}

function zipMapBehind(value: GraphValue | undefined): Node | undefined {
  let node = value?.producer;
  while (node?.is("Identity")) node = node.inputs[0]?.producer;
  return node?.domain === "ai.onnx.ml" && node.op === "ZipMap" ? node : undefined;
}

/** Adds to `draft` the nodes that make the parts. A value of unknown type is taken to be a plain tensor. */
export function outputAdapter(draft: Draft, output: GraphValue): OutputAdapter {
  const { type, dtype } = output;
  const zipMap = zipMapBehind(output);
  const elementDType = elementDTypeOf(type);
  if (zipMap !== undefined) return zipMapAdapter(zipMap);
  if (elementDType !== undefined) return sequenceAdapter(draft, output, elementDType);
  if (type.kind === "optional") return optionalAdapter(draft, output);
  if (dtype === null || carrierOf(dtype) === dtype) return { parts: [output], unpack: ([tensor]) => tensor };
  return { parts: [cast(draft, output, carrierOf(dtype))], unpack: ([tensor]) => ({ ...tensor, dtype }) };
}
