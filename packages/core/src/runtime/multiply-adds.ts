import type { GraphValue, Node } from "../graph/index.ts";
import type { Dims } from "../tensor/index.ts";

/** An open dimension counts as 1, so each figure here is a lower bound. */
function leastCount(dims: Dims | null | undefined): number {
  return dims?.reduce<number>((count, dim) => (typeof dim === "number" ? count * dim : count), 1) ?? 1;
}

export const leastElements = (value: GraphValue | undefined): number => leastCount(value?.dims);

/** The work of a convolution, a matrix product or a recurrent layer. Any other node gives nothing. */
export function multiplyAdds({ op, inputs, outputs, attributes }: Node): number | undefined {
  const [data] = inputs;
  const weight = inputs[op.startsWith("QLinear") ? 3 : 1];
  const output = leastElements(outputs[0]);
  if (op === "ConvTranspose") return leastElements(data) * leastCount(weight?.dims?.slice(1));
  if (/Conv(Integer)?$/.test(op)) return Math.max(output * leastCount(weight?.dims?.slice(1)), leastElements(weight));
  if (/MatMul|Gemm/.test(op)) {
    const inner = leastCount(attributes.flag("transA") ? data?.dims?.slice(-2, -1) : data?.dims?.slice(-1));
    return Math.max(output * inner, leastElements(weight));
  }
  if (!/LSTM$|GRU|RNN/.test(op)) return undefined;
  return leastCount(data?.dims?.slice(0, 2)) * (leastElements(weight) + leastElements(inputs[2]));
}
