// With AVX2 but no VNNI, the engine sums pairs of uint8 × int8 products in 16 bits, where they saturate. It does not
// with uint8 weights, and adding 128 to weights and their zero points changes no result.
import {
  type CompileContext,
  Draft,
  dtypeInfo,
  elementCount,
  Graph,
  type GraphValue,
  inputValue,
  isFixed,
  type Node,
  qualifiedOp,
  type Tensor,
  tensorOf,
  tensorType,
  transformGraph,
} from "@sardonyx/core/kit";
import type { Engine } from "./engine.ts";
import { compileOnEngine } from "./executable.ts";
import { redo } from "./restate/redo.ts";

type Positions = readonly [weight: number, zeroPoint: number, scale?: number];

const WEIGHTS = new Map<string, readonly Positions[]>([
  ["MatMulInteger", [[1, 3]]],
  ["QLinearConv", [[3, 5]]],
  ["QLinearMatMul", [[3, 5]]],
  ["com.microsoft.QGemm", [[3, 5]]],
  ["com.microsoft.MatMulIntegerToFloat", [[1, 5, 3]]],
  ["com.microsoft.DynamicQuantizeMatMul", [[1, 3, 2]]],
  ["com.microsoft.QAttention", [[1, 7, 4]]],
  [
    "com.microsoft.DynamicQuantizeLSTM",
    [
      [1, 9, 8],
      [2, 11, 10],
    ],
  ],
]);

function signedWeightsOf(node: Node): Positions[] {
  if (node.inputs[0]?.dtype === "int8") {
    // In ConvInteger, to which such a QLinearConv comes down, the input takes the weights' side of the product.
    const filters = node.inputs[node.is("QLinearConv") ? 3 : 1];
    return node.is("ConvInteger", "QLinearConv") && filters?.dtype === "uint8" ? [[0, 2]] : [];
  }
  return WEIGHTS.get(qualifiedOp(node))?.filter(([weight]) => node.inputs[weight]?.dtype === "int8") ?? [];
}

function shifted(draft: Draft, value: GraphValue): GraphValue {
  const { constant } = value;
  if (constant?.isReadable) {
    return draft.constant({ dtype: "uint8", dims: constant.dims, data: constant.bytes.map((byte) => byte ^ 0x80) });
  }
  const sum = draft.op("Add", [draft.op("Cast", [value], { to: dtypeInfo.int32.code }), draft.scalar("int32", 128)]);
  return draft.op("Cast", [sum], { to: dtypeInfo.uint8.code });
}

/** What a zero point that is left out becomes. It must have the dims of its scale. */
function shiftedZero(draft: Draft, scale: GraphValue | undefined): GraphValue {
  const dims = isFixed(scale?.dims) ? scale.dims : [];
  return draft.constant({ dtype: "uint8", dims, data: new Uint8Array(elementCount(dims)).fill(128) });
}

/** The same DequantizeLinear of unsigned integers. */
function unsignedDequantizer(draft: Draft, node: Node): GraphValue {
  const [x, scale, zero] = node.inputs as readonly GraphValue[];
  return redo(draft, node, [shifted(draft, x), scale, zero ? shifted(draft, zero) : shiftedZero(draft, scale)])[0];
}

const dequantizesInt8 = (node: Node | undefined): node is Node =>
  node?.is("DequantizeLinear") === true && node.inputs[0]?.dtype === "int8" && isFixed(node.inputs[1]?.dims);

/** The option x64quantprecision would give these weights one zero point for their many scales. */
function lacksZeroPoints(node: Node): boolean {
  const [x, scale, zero] = node.inputs;
  return dequantizesInt8(node) && x?.constant !== undefined && zero === undefined && scale?.dims?.length !== 0;
}

/** The option passes over an operand that is neither a constant nor quantized within the graph. */
function isFedInt8(node: Node | undefined): node is Node {
  return dequantizesInt8(node) && !node.inputs[0]?.constant && !node.inputs[0]?.producer?.is("QuantizeLinear");
}

export function withUnsignedWeights(graph: Graph, { limits }: Pick<CompileContext, "limits">): Graph {
  const visit = (node: Node, draft: Draft): readonly GraphValue[] | undefined => {
    if (lacksZeroPoints(node)) return [unsignedDequantizer(draft, node)];
    const operand = node.is("Conv", "ConvTranspose", "Gemm", "MatMul") ? node.inputs[1]?.producer : undefined;
    if (isFedInt8(operand))
      return draft.add({ ...node, inputs: node.inputs.with(1, unsignedDequantizer(draft, operand)) }).outputs;
    const signed = signedWeightsOf(node);
    if (signed.length === 0) return undefined;
    const inputs = [...node.inputs];
    for (const [weight, zeroPoint, scale = -1] of signed) {
      for (const i of [weight, zeroPoint]) {
        const value = inputs[i];
        inputs[i] = value === undefined ? shiftedZero(draft, inputs[scale]) : shifted(draft, value);
      }
    }
    return draft.add({ ...node, inputs: Array.from(inputs) }).outputs;
  };
  return transformGraph(graph, { limits, visit }).pruned();
}

/** Tries the largest products, as Node cannot ask what the CPU has. */
async function probeSaturation(engine: Engine, context: CompileContext): Promise<boolean> {
  const depth = 16;
  const feeds = [
    tensorOf("uint8", [2, depth], Array(2 * depth).fill(255)),
    tensorOf("int8", [depth, 2], Array(2 * depth).fill(127)),
  ];
  const inputs = feeds.map(({ dtype, dims }) => inputValue(dtype, tensorType(dtype, dims)));
  const graph = new Graph({ inputs, outputs: [new Draft({ opset: 13 }).op("MatMulInteger", inputs)] });
  const executable = await compileOnEngine({ ...engine, options: { intraOpNumThreads: 1 } }, graph, context);
  try {
    const [product] = await executable.run(feeds, {});
    return (product as Tensor).data[0] !== 255 * 127 * depth;
  } finally {
    await executable.dispose();
  }
}

let saturates: boolean | undefined;

/** Whether the graph has int8 values, and this CPU would get their products wrong. */
export async function maySaturate(engine: Engine, graph: Graph, context: CompileContext): Promise<boolean> {
  if (!graph.allNodes().some(({ inputs }) => inputs.some((input) => input?.dtype === "int8"))) return false;
  saturates ??= await probeSaturation(engine, context);
  return saturates;
}

/**
 * The graph with its integer operators safe on this CPU. Those that the engine makes by itself, out of quantize and
 * dequantize pairs, are covered by its option x64quantprecision.
 */
export async function withExactInt8(engine: Engine, graph: Graph, context: CompileContext): Promise<Graph> {
  return (await maySaturate(engine, graph, context)) ? withUnsignedWeights(graph, context) : graph;
}
