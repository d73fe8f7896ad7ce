import { type GraphValue, inputValue } from "../graph/index.ts";
import { type Parameter, withDefaults } from "../ops/index.ts";
import { type Dim, type Dims, type DType, tensorType } from "../tensor/index.ts";
import type { Call } from "./recorder.ts";

type Deduction = (data: Dims, attributes: Call["attributes"], index: number) => Dims | null;

const perGroup = (dim: Dim | undefined, groups: number): Dim =>
  typeof dim === "number" && dim % groups === 0 ? dim / groups : null;

const perChannel: Deduction = (data) => [data[1] ?? null];
const normalizedAxes: Deduction = (data, attributes) => data.slice(attributes.int("axis"));

function kernelDims(data: Dims, attributes: Call["attributes"]): Dims {
  return attributes.optionalInts("kernel_shape") ?? data.slice(2).map(() => null);
}

function recurrent(gates: number): Deduction {
  return (data, attributes, index) => {
    const hidden = attributes.has("hidden_size") ? attributes.int("hidden_size") : null;
    const directions = attributes.string("direction") === "bidirectional" ? 2 : 1;
    return [directions, hidden && hidden * gates, index === 1 ? (data[2] ?? null) : hidden];
  };
}

/** What the first input's dims and the attributes fix of another required input's dims. */
function deductionFor(op: string): Deduction | undefined {
  switch (op) {
    case "MatMul":
      return (data) => [data.at(-1) ?? null, null];
    case "Gemm":
      return (data, attributes) => {
        const inner = data.at(attributes.flag("transA") && data.length > 1 ? -2 : -1) ?? null;
        return attributes.flag("transB") ? [null, inner] : [inner, null];
      };
    case "Conv":
      return (data, attributes) => [null, perGroup(data[1], attributes.int("group")), ...kernelDims(data, attributes)];
    case "ConvTranspose":
      return (data, attributes) => [data[1] ?? null, null, ...kernelDims(data, attributes)];
    case "BatchNormalization":
    case "InstanceNormalization":
    case "GroupNormalization":
      return perChannel;
    case "LayerNormalization":
    case "RMSNormalization":
      return normalizedAxes;
    case "RNN":
      return recurrent(1);
    case "GRU":
      return recurrent(3);
    case "LSTM":
      return recurrent(4);
    default:
      return undefined;
  }
}

/** ONNX calls weights and biases by single letters, and not always the same ones. */
function roleOf(op: string, { name }: Parameter): string {
  if (name === "W" || (name === "B" && (op === "Gemm" || op === "MatMul"))) return "weight";
  return name === "B" && op.endsWith("Normalization") ? "bias" : name.toLowerCase();
}

export interface OpenSlot {
  readonly index: number;
  readonly parameter: Parameter;
  readonly dtype: DType | null;
}

/** The input that stands for a required operand which the call left out. */
export function openInput(call: Call, slot: OpenSlot, nameFor: (role: string) => string): GraphValue {
  const data = call.inputs[0]?.dims;
  const { attributes } = withDefaults({ ...call, outputNames: [] });
  const dims = data && call.domain === "" ? deductionFor(call.op)?.(data, attributes, slot.index) : null;
  return inputValue(nameFor(roleOf(call.op, slot.parameter)), tensorType(slot.dtype, dims ?? null));
}
