import {
  allocateStorage,
  asValues,
  type Draft,
  type DType,
  dtypeInfo,
  elementCount,
  fail,
  formatType,
  type GraphValue,
  inputValue,
  quote,
  type Scalar,
  type Tensor,
  tensorOf,
  tensorType,
  type Value,
  type ValueType,
} from "@sardonyx/core/kit";
import { CONTAINER_OPSET, carrierOf, cast, choose, elementDTypeOf, repeat } from "./glue.ts";

/** Gets a value into the engine, whose API takes only tensors of the common dtypes. */
export interface InputAdapter {
  /** The engine's inputs that together stand for the value. */
  readonly parts: readonly GraphValue[];
  /** Adds the nodes that make the value from the parts. */
  assemble(draft: Draft): GraphValue;
  /** A tensor for each part. For `null`, any that the engine will accept. */
  pack(value: Value): Tensor[];
}

function tensorAdapter(part: GraphValue, dtype: DType): InputAdapter {
  const carrier = part.dtype ?? dtype;
  const dims = part.dims?.map((dim) => (typeof dim === "number" ? dim : 0)) ?? [0];
  return {
    parts: [part],
    assemble: (draft) => cast(draft, part, dtype),
    pack(value) {
      const tensor = (value as Tensor | null) ?? {
        dtype: carrier,
        dims,
        data: allocateStorage(carrier, elementCount(dims)),
      };
      return [tensor.dtype === carrier ? tensor : { ...asValues(tensor), dtype: carrier }];
    },
  };
}

/** All the elements in one vector, all the dims in another, and for each tensor its bounds in both. */
function packSequence(dtype: DType, tensors: readonly Tensor[]): Tensor[] {
  const total = tensors.reduce((sum, { data }) => sum + data.length, 0);
  const elements = allocateStorage(dtype, total);
  const slots: { [index: number]: Scalar } = elements;
  const sizes: number[] = [];
  const bounds: number[] = [];
  let end = 0;
  for (const { data, dims } of tensors) {
    bounds.push(end, end + data.length, sizes.length, sizes.push(...dims));
    for (let i = 0; i < data.length; i++) slots[end++] = data[i];
  }
  return [
    { dtype, dims: [total], data: elements },
    tensorOf("int64", [sizes.length], sizes),
    tensorOf("int64", [tensors.length, 4], bounds),
  ];
}

function sequenceAdapter(name: string, dtype: DType): InputAdapter {
  const elements = inputValue(`${name}~elements`, tensorType(dtype, [null]));
  const sizes = inputValue(`${name}~dims`, tensorType("int64", [null]));
  const bounds = inputValue(`${name}~bounds`, tensorType("int64", [null, 4]));
  return {
    parts: [elements, sizes, bounds],
    assemble(draft) {
      draft.opset = Math.max(draft.opset, CONTAINER_OPSET);
      const count = draft.op("Gather", [draft.op("Shape", [bounds]), draft.scalar("int64", 0)]);
      const empty = draft.op("SequenceEmpty", [], { dtype: dtypeInfo[dtype].code });
      return repeat(draft, count, [empty], (body, index, [sequence]) => {
        const row = body.op("Gather", [bounds, index]);
        const bound = (i: number): GraphValue => body.op("Gather", [row, body.ints([i])]);
        const flat = body.op("Slice", [elements, bound(0), bound(1)]);
        const tensor = body.op("Reshape", [flat, body.op("Slice", [sizes, bound(2), bound(3)])], { allowzero: 1 });
        return [body.op("SequenceInsert", [sequence, tensor])];
      })[0];
    },
    pack: (value) => packSequence(dtype, (value as Tensor[] | null) ?? []),
  };
}

function optionalAdapter(name: string, element: ValueType): InputAdapter {
  const inner = inputAdapter(inputValue(name, element));
  const isPresent = inputValue(`${name}~present`, tensorType("bool", []));
  return {
    parts: [isPresent, ...inner.parts],
    assemble(draft) {
      draft.opset = Math.max(draft.opset, CONTAINER_OPSET);
      const value = inner.assemble(draft);
      const present = (branch: Draft): GraphValue[] => [branch.op("Optional", [value])];
      return choose(draft, isPresent, present, (branch) => [
        branch.op("Optional", [], { type: { type: "type", value: element } }),
      ])[0];
    },
    pack: (value) => [tensorOf("bool", [], [Number(value !== null)]), ...inner.pack(value)],
  };
}

export function inputAdapter(input: GraphValue): InputAdapter {
  const { type, dtype, dims } = input;
  // The engines look inputs up in a plain object.
  const name = input.name in Object.prototype ? `${input.name}~input` : input.name;
  const elementDType = elementDTypeOf(type);
  if (elementDType !== undefined) return sequenceAdapter(name, elementDType);
  if (type.kind === "optional") return optionalAdapter(name, type.element);
  if (dtype === null) {
    const expected = "a tensor, or a sequence or an optional of tensors, with a known dtype";
    return fail(
      "InvalidDType",
      `The input ${quote(input.name)} is ${formatType(type)}, but onnxruntime's JavaScript API takes only ${expected}.`,
    );
  }
  const isPlain = carrierOf(dtype) === dtype && name === input.name;
  return tensorAdapter(isPlain ? input : inputValue(name, tensorType(carrierOf(dtype), dims)), dtype);
}
