import { type DType, elementCount, type GraphValue } from "@sardonyx/core/kit";
import { packedBlocks } from "@sardonyx/core/tooling";
import { balanced, dimsOf, type Generator, type Generators, NUMBER_DTYPES, type Sketch } from "./sketch.ts";

const INDEX_DTYPES: readonly DType[] = ["int32", "int64"];

function nearZero(s: Sketch): GraphValue {
  const bound = s.random.pick([1e-6, 1e-2, 0.9]);
  s.tolerance = { scale: "element", relative: 1e-4, absolute: 0 };
  return s.op(s.random.pick(["Expm1", "Log1p"]), [s.input("float32", undefined, [-bound, 4 * bound])]);
}

function gated(s: Sketch): GraphValue {
  const gate = s.input("float32");
  const inputs = [gate, s.input("float32", dimsOf(gate))];
  if (s.random.chance()) return s.op("SwiGLU", inputs, { alpha: s.random.pick([1, 1.702]) });
  return s.op("GeGLU", inputs, { approximate: s.random.pick(["none", "tanh"]) });
}

function logCumSumExp(s: Sketch): GraphValue {
  const x = s.input("float32", undefined, s.random.chance() ? [-3, 3] : [-200, 200]);
  return s.op("LogCumSumExp", [x], { axis: s.random.axis(dimsOf(x).length) });
}

/** The Mul gives the optimiser something to fold into the weights. */
function gemmOfAnyRank(s: Sketch): GraphValue {
  const { random } = s;
  const [dims, transA, transB] = [random.ints(random.pick([1, 3, 4]), 1, 5), random.chance(0.3), random.chance()];
  const [depth, columns] = [dims[Math.max(dims.length - (transA ? 2 : 1), 0)], random.int(1, 5)];
  const b = s.operand("float32", transB ? [columns, depth] : [depth, columns], balanced(depth));
  const c = s.maybe(() => s.operand("float32", random.narrowed([columns])));
  const y = s.op("Gemm", [s.input("float32", dims), b, c], { transA, transB });
  return s.op("Mul", [y, s.weight("float32", random.narrowed(dimsOf(y)))]);
}

function groupedMatMul(s: Sketch): GraphValue {
  const { random } = s;
  const [rows, selections, groups, depth, columns] = [6, 3, 12, 17, 17].map((most) => random.size(most));
  const transB = random.chance();
  const inputs = [
    s.input("float32", [rows, depth]),
    s.operand("float32", transB ? [groups, columns, depth] : [groups, depth, columns], balanced(depth)),
    s.input(random.pick(INDEX_DTYPES), [rows, selections], [0, groups - 1]),
    s.maybe(() => s.operand("float32", [groups, columns])),
  ];
  return s.op("GroupedMatMul", inputs, { transB });
}

function signedShift(s: Sketch): GraphValue {
  const dtype = s.random.pick(["int8", "int16", "int32", "int64"]);
  const x = s.input(dtype, undefined, [-128, 127]);
  const counts = s.operand(dtype, s.random.narrowed(dimsOf(x)), [-3, s.random.pick([8, 70])]);
  return s.op("BitShift", [x, counts], { direction: s.random.pick(["LEFT", "RIGHT"]) });
}

function flooredMod(s: Sketch): GraphValue {
  const x = s.input("float32", undefined, [-20, 20]);
  return s.op("Mod", [x, s.operand("float32", s.random.narrowed(dimsOf(x)), s.random.chance() ? [1, 5] : [-5, -1])]);
}

function scatterMean(s: Sketch): GraphValue {
  const { random } = s;
  const [dtype, dims, count] = [random.pick(NUMBER_DTYPES), random.ints(random.int(1, 3), 1, 5), random.size(9)];
  const [data, updates] = [dims, dims.with(0, count)].map((each) => s.input(dtype, each));
  const byElements = random.chance();
  const indices = s.operand(random.pick(INDEX_DTYPES), byElements ? dimsOf(updates) : [count, 1], [
    -dims[0],
    dims[0] - 1,
  ]);
  return s.op(byElements ? "ScatterElements" : "ScatterND", [data, indices, updates], { reduction: "mean" });
}

function narrowTuples(s: Sketch): GraphValue {
  const data = s.input("float32", s.random.dims(s.random.int(2, 4)));
  const least = Math.min(...dimsOf(data).slice(0, 2));
  return s.op("GatherND", [data, s.operand("int32", [s.random.size(9), s.random.int(1, 2)], [-least, least - 1])]);
}

function spaceToDepth(s: Sketch): GraphValue {
  const blocksize = s.random.int(1, 3);
  const dims = s.random.ints(4, 1, 3).map((dim, axis) => (axis < 2 ? dim : dim * blocksize));
  return s.op("SpaceToDepth", [s.input("float32", dims)], { blocksize, mode: s.random.pick(["DCR", "CRD"]) });
}

/** In opset 21 the overhang does not count, which must outlast the move to the opset of the node after it. */
function overhangingPool(s: Sketch): GraphValue {
  const { random } = s;
  const [kernel_shape, strides] = [random.ints(2, 2, 3), random.ints(2, 1, 3)];
  const window = { kernel_shape, strides, pads: random.ints(4, 0, 1), ceil_mode: 1, count_include_pad: 1 };
  s.opset = random.pick([21, 22]);
  const pooled = s.op("AveragePool", [s.input("float32", [1, random.size(5), ...random.ints(2, 4, 11)])], window);
  s.opset = 22;
  return s.op("Neg", [pooled]);
}

function windowedAttention(s: Sketch): GraphValue {
  const { random } = s;
  const [batch, groups, queries, keys, depth, past] = [2, 2, 7, 9, 9, 5].map((most) => random.size(most));
  const heads = (length: number): GraphValue => s.input("float32", [batch, groups, length, depth]);
  const query = s.input("float32", [batch, groups * random.int(1, 2), queries, depth]);
  const cache = random.pick([
    () => [],
    () => [heads(past), heads(past)],
    () => [undefined, undefined, s.input("int64", [batch], [0, keys])],
  ])();
  const [left_window_size, right_window_size] = random.ints(2, -1, 3);
  const attributes = { left_window_size, right_window_size, is_causal: random.chance(0.3) };
  return s.op("Attention", [query, heads(keys), heads(keys), undefined, ...cache], attributes);
}

function linearAttention(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const [batch, length, heads, repeats, keySize, valueSize] = [2, 5, 2, 3, 5, 5].map((most) => random.size(most));
  const v_num_heads = s.maybe(() => heads * repeats);
  const [q_num_heads, states] = v_num_heads ? [heads, v_num_heads] : [heads * repeats, heads];
  const update_rule = random.pick(["linear", "gated", "delta", "gated_delta"]);
  const tokens = (width: number, least = -1, most = 1): GraphValue =>
    s.input("float32", [batch, length, width], [least, most]);
  const inputs = [
    ...[q_num_heads * keySize, heads * keySize, states * valueSize].map((width) => tokens(width)),
    s.maybe(() => s.input("float32", [batch, states, keySize, valueSize])),
    update_rule.startsWith("gated") ? tokens(states * random.pick([1, keySize]), -1, 0) : undefined,
    update_rule.endsWith("delta") ? tokens(random.pick([1, states]), 0, 0.5) : undefined,
  ];
  const attributes = { q_num_heads, kv_num_heads: heads, v_num_heads, update_rule };
  return s.node("LinearAttention", inputs, attributes, random.int(2, 3)).outputs;
}

function dilatedCausalConv(s: Sketch): readonly GraphValue[] {
  const [batch, channels, length, taps, dilation] = [2, 9, 12, 4, 3].map((most) => s.random.size(most));
  const inputs = [
    s.input("float32", [batch, channels, length]),
    s.operand("float32", [channels, 1, taps]),
    s.maybe(() => s.weight("float32", [channels])),
    s.maybe(() => s.input("float32", [batch, channels, (taps - 1) * dilation])),
  ];
  return s.node("CausalConvWithState", inputs, { dilation, activation: s.random.pick(["none", "silu"]) }, 2).outputs;
}

function packAndUnpack(s: Sketch): GraphValue[] {
  const { random } = s;
  const [bits, base] = [s.maybe(() => random.int(1, 8)), random.pick([3, 5, 200, 256])];
  const coding = bits ? { bits } : { radix: base, group_size: random.int(1, Math.floor(62 / Math.log2(base))) };
  const codes = s.input("uint8", random.dims(random.int(1, 3), 200), [0, (bits ? 2 ** bits : base) - 1]);
  const axis = random.axis(dimsOf(codes).length);
  const words = s.op("Pack", [codes], { ...coding, axis, output_type: random.pick([2, 12]) });
  return [words, s.op("Unpack", [words, s.scalar("int64", dimsOf(codes).at(axis) ?? 0)], { ...coding, axis })];
}

function dequantizePacked(s: Sketch): GraphValue {
  const [format, [elements, bytes]] = s.random.pick(Object.entries(packedBlocks));
  const blocks = s.random.ints(2, 1, 3);
  // Bytes this small make no scale infinite.
  const x = s.operand("uint8", [elementCount(blocks) * bytes], [0x10, 0x6f]);
  return s.op("DequantizePacked", [x], { format, shape: [blocks[0], blocks[1] * elements] });
}

const inOpset =
  (opset: number, generate: Generator): Generator =>
  (s) => {
    s.opset = opset;
    return generate(s);
  };

/** The operators and revisions that onnxruntime lacks, or reads as they were before. */
export const recentGenerators: Generators = {
  AveragePoolOverhang: overhangingPool,
  AttentionWindow: inOpset(25, windowedAttention),
  BitShiftSigned: inOpset(28, signedShift),
  ModFloored: inOpset(28, flooredMod),
  SpaceToDepthMode: inOpset(28, spaceToDepth),
  CausalConvDilated: inOpset(29, dilatedCausalConv),
  DequantizePacked: inOpset(29, dequantizePacked),
  GatedActivation: inOpset(29, gated),
  GatherNDInt32: inOpset(29, narrowTuples),
  GemmAnyRank: inOpset(29, gemmOfAnyRank),
  GroupedMatMul: inOpset(29, groupedMatMul),
  LinearAttention: inOpset(29, linearAttention),
  LogCumSumExp: inOpset(29, logCumSumExp),
  NearZero: inOpset(29, nearZero),
  PackUnpack: inOpset(29, packAndUnpack),
  ScatterMean: inOpset(29, scatterMean),
};
