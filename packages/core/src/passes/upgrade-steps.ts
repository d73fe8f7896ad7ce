import { Graph, type GraphValue, inputValue, type Node, type NodeSpec } from "../graph/index.ts";
import { type AttributeInputs, operatorNamed, range, signatureAt, toAttributes } from "../ops/index.ts";
import { dtypeInfo, isFixed, tensorType } from "../tensor/index.ts";
import { type Composer, dtypeOf, END, need, rankOf } from "./composer.ts";
import type { Expansion } from "./expansion.ts";
import { fromStart, scalarOf } from "./match.ts";
import { mayCountOverhang } from "./revisions.ts";

/** Restates a node that is older than `opset` in the form that `opset` brought. */
export type UpgradeStep = readonly [opset: number, restate: Expansion];

/** Adds the node again in the draft's opset, with only the attributes that it has there. */
export function restated(
  g: Composer,
  node: Node,
  inputs: NodeSpec["inputs"],
  changes: AttributeInputs = {},
  op: string = node.op,
): readonly GraphValue[] {
  const signature = need(signatureAt(need(operatorNamed({ op })), g.opset));
  const kept = [...node.attributes].filter(([name]) => signature.attributes.has(name));
  const attributes = toAttributes({ ...Object.fromEntries(kept), ...changes }, signature);
  const given = inputs.slice(0, inputs.findLastIndex((input) => input !== undefined) + 1);
  const outputNames = node.outputNames.slice(
    0,
    signature.outputs.at(-1)?.variadic ? undefined : signature.outputs.length,
  );
  return g.add({ ...node, op, opset: g.opset, inputs: given, attributes, outputNames }).outputs;
}

const intsOf = (g: Composer, node: Node, name: string): GraphValue | undefined => {
  const values = node.attributes.optional(name, "ints");
  return values && g.ints(values);
};

const attributesToInputs =
  (...names: readonly string[]): Expansion =>
  (g, [x], node) =>
    restated(g, node, [x, ...names.map((name) => intsOf(g, node, name))]);

/** Lines `small` up with `large` from `axis` on, where NumPy would line up their ends. */
function alignedAt(g: Composer, large: GraphValue, small: GraphValue, axis: number): GraphValue {
  const trailing = rankOf(large) - fromStart(axis, rankOf(large)) - rankOf(small);
  return trailing <= 0 ? small : g.unsqueeze(small, ...range(trailing, rankOf(small)));
}

const legacyBroadcast: Expansion = (g, [a, b], node) => {
  const { attributes } = node;
  const hasAxis = attributes.flag("broadcast") && attributes.has("axis");
  return restated(g, node, [a, hasAxis ? alignedAt(g, a, b, attributes.int("axis")) : b]);
};

/** Before opset 13, the axes from `axis` on counted as one. */
const flattenedSoftmax: Expansion = (g, [x], node) => {
  const axis = node.attributes.int("axis");
  if (axis === -1 || x.dims?.slice(fromStart(axis, x.dims.length) + 1).every((dim) => dim === 1)) {
    return restated(g, node, [x], { axis });
  }
  const rows = g.op(node.op, [g.op("Flatten", [x], { axis })], { axis: -1 });
  return g.op("Reshape", [rows, g.op("Shape", [x])]);
};

const asymmetricResize: Expansion = (g, [x, given], node) => {
  const { attributes } = node;
  const listed = attributes.has("height_scale")
    ? [1, 1, attributes.float("height_scale"), attributes.float("width_scale")]
    : attributes.optional("scales", "floats");
  const scales = listed ? g.tensor("float32", [listed.length], listed) : given;
  const mode = attributes.string("mode") === "nearest" ? "nearest" : "linear";
  // The old operators round down when they enlarge, and up when they shrink.
  const factors = mode === "nearest" && node.op === "Resize" ? scales.constant?.tensor.data : undefined;
  const resize = (input: GraphValue, by: GraphValue, nearest_mode: string): GraphValue =>
    g.op("Resize", [input, g.opset < 13 ? g.tensor("float32", [0], []) : undefined, by], {
      mode,
      coordinate_transformation_mode: "asymmetric",
      nearest_mode,
    });
  if (mode === "linear" || node.op === "Upsample") return resize(x, scales, "floor");
  const known = factors && Array.from(factors as Float32Array);
  if (known?.every((factor) => factor >= 1)) return resize(x, scales, "floor");
  if (known?.every((factor) => factor <= 1)) return resize(x, scales, "ceil");
  const one = g.scalar("float32", 1);
  return resize(resize(x, g.op("Min", [scales, one]), "ceil"), g.op("Max", [scales, one]), "floor");
};

const clipBoundsToInputs: Expansion = (g, [x], node) => {
  const bound = (name: string): GraphValue | undefined => {
    const value = node.attributes.optional(name, "float");
    return value === undefined ? undefined : g.scalar(dtypeOf(x), value);
  };
  return restated(g, node, [x, bound("min"), bound("max")]);
};

const padsToInputs: Expansion = (g, [x], node) => {
  const value = node.attributes.float("value");
  const pads = intsOf(g, node, node.opset < 2 ? "paddings" : "pads");
  return restated(g, node, [x, pads, value === 0 ? undefined : g.scalar(dtypeOf(x), value)]);
};

/** The old mask has the dtype of the data. At inference it is all ones. */
const dropoutWithoutRatio: Expansion = (g, [x], node) => {
  const [y, mask] = g.node("Dropout", [x], {}, node.outputNames[1] ? 2 : 1).outputs;
  return [y, mask && node.opset < 10 ? g.cast(mask, dtypeOf(x)) : mask];
};

/** With `spatial` off, each element of a sample has statistics of its own. */
const spatialBatchNorm: Expansion = (g, inputs, node) => {
  const [x, ...parameters] = inputs;
  if (node.attributes.int("spatial", 1) !== 0 || parameters[0].dims?.length === 1) return restated(g, node, inputs);
  const flat = [g.op("Flatten", [x]), ...parameters.map((parameter) => g.op("Reshape", [parameter, g.ints([-1])]))];
  const y = g.op("BatchNormalization", flat, { epsilon: node.attributes.float("epsilon") });
  return g.op("Reshape", [y, g.op("Shape", [x])]);
};

const explicitTrainingMode: Expansion = (g, inputs, node) => {
  need(!node.outputNames.slice(3).some(Boolean));
  if (node.outputNames.slice(1).some(Boolean)) {
    const attributes = { epsilon: node.attributes.float("epsilon"), momentum: node.attributes.float("momentum") };
    return g.node(node.op, inputs, { ...attributes, training_mode: 1 }, 3).outputs;
  }
  return g.op(node.op, inputs, { epsilon: node.attributes.float("epsilon") });
};

const scalePerChannel: Expansion = (g, [x, scale, bias], node) => {
  const repeats = g.combine("Div", g.size(x, 1), node.attributes.int("num_groups"));
  const spread = (vector: GraphValue): GraphValue =>
    g.reshape(g.expand(g.reshape(vector, [-1, 1]), [1, repeats]), [-1]);
  return restated(g, node, [x, spread(scale), spread(bias)]);
};

/** Scan 8 runs its body for each sample along a leading axis, which a Scan around the newer form does too. */
const scanOverBatch: Expansion = (g, [lengths, ...inputs], node) => {
  need(lengths === undefined);
  const attributes = {
    body: node.attributes.graph("body"),
    num_scan_inputs: node.attributes.int("num_scan_inputs"),
    scan_input_directions: node.attributes.optionalInts("directions"),
  };
  const samples = inputs.map(({ dtype, dims }) => inputValue(g.freshName(), tensorType(dtype, dims?.slice(1) ?? null)));
  const { outputs } = g.node("Scan", samples, attributes, node.outputs.length);
  const body = new Graph({ name: "sample", inputs: samples, nodes: g.nodes.splice(0), outputs });
  return g.node("Scan", inputs, { body, num_scan_inputs: inputs.length }, outputs.length).outputs;
};

/** An AveragePool with `ceil_mode` that counts its padding, as a Pad and a pool that rounds down. */
export function poolWithoutCeiling(
  g: Composer,
  x: GraphValue,
  { attributes, outputs: [{ dims }] }: Node,
  countsOverhang: boolean,
): GraphValue {
  // With its padding, an input that is too small for any window would have room for one.
  if (isFixed(dims) && dims.includes(0)) return g.expand(g.scalar(dtypeOf(x), 0), dims);
  const kernel_shape = attributes.ints("kernel_shape");
  const [strides, dilations] = ["strides", "dilations"].map((name) => attributes.optionalInts(name));
  const stated = attributes.string("auto_pad") === "VALID" ? [] : attributes.ints("pads", []);
  const [begins, ends] = [0, kernel_shape.length].map((first) => kernel_shape.map((_, i) => stated[first + i] ?? 0));
  // Enough for one more window, unless that would start in the padding.
  const reaches = ends.map((end, i) =>
    Math.min(end + (strides?.[i] ?? 1) - 1, Math.max((kernel_shape[i] - 1) * (dilations?.[i] ?? 1), end - 1)),
  );
  const zeros = countsOverhang ? reaches : reaches.map((reach, i) => Math.min(reach, ends[i]));
  const padded = g.op("Pad", [x, g.ints([0, 0, ...begins, 0, 0, ...zeros])]);
  const pads = [...begins.map(() => 0), ...reaches.map((reach, i) => reach - zeros[i])];
  return g.op("AveragePool", [padded], { kernel_shape, strides, dilations, pads });
}

/** From opset 22, `count_include_pad` counts the overhang of `ceil_mode` too. */
const overhangUncounted: Expansion = (g, inputs, node) =>
  mayCountOverhang(node) ? poolWithoutCeiling(g, inputs[0], node, false) : restated(g, node, inputs);

const tileOneAxis: Expansion = (g, [x, tiles, axis], node) =>
  restated(g, node, [
    x,
    g.ints(
      range(rankOf(x))
        .fill(1)
        .with(need(scalarOf(axis)), need(scalarOf(tiles))),
    ),
  ]);

const castToCode: Expansion = (g, inputs, node) =>
  restated(g, node, inputs, { to: dtypeInfo[dtypeOf(node.outputs[0])].code });

const integerNorm: Expansion = (g, inputs, node) => {
  const p = node.attributes.float("p");
  return restated(g, node, inputs, { p: need(Number.isInteger(p) && p) });
};

const splitToInput: Expansion = (g, [x, given], node) =>
  restated(g, node, [x, given ? g.cast(given, "int64") : intsOf(g, node, "split")]);

const cropToSlice: Expansion = (g, [x], { attributes }) => {
  const [left, top, right, bottom] = attributes.ints("border", [0, 0, 0, 0]);
  const scale = attributes.ints("scale", []);
  const ends = scale.length > 0 ? [top + scale[0], left + scale[1]] : [-bottom || END, -right || END];
  return g.op("Slice", [x, g.ints([top, left]), g.ints(ends), g.ints([2, 3])]);
};

const imageScaler: Expansion = (g, [x], { attributes }) => {
  const bias = attributes.floats("bias", []);
  const scaled = g.math("Mul", x, attributes.float("scale"));
  return bias.length === 0 ? scaled : g.plus(scaled, g.tensor(dtypeOf(x), [bias.length, 1, 1], bias));
};

const legacyMeanVariance: Expansion = (g, [x], { attributes }) => {
  const axes = range(rankOf(x)).filter((axis) => axis !== 1 || attributes.flag("across_channels"));
  if (attributes.flag("normalize_variance")) return g.op("MeanVarianceNormalization", [x], { axes });
  return g.minus(x, g.op("ReduceMean", [x], { axes }));
};

const scaledAround =
  (op: string): Expansion =>
  (g, [x], { attributes }) =>
    g.times(g.math(op, g.times(x, attributes.float("beta", 1))), attributes.float("alpha", 1));

/** A step that only states attributes whose default or spelling changed. */
const stating =
  (changes: (node: Node) => AttributeInputs): Expansion =>
  (g, inputs, node) =>
    restated(g, node, inputs, changes(node));

const each = (ops: string, ...steps: readonly UpgradeStep[]): [string, readonly UpgradeStep[]][] =>
  ops.split(" ").map((op) => [op, steps]);

/** For each ai.onnx operator whose form or meaning changed, its steps, oldest first. */
export const upgradeSteps: ReadonlyMap<string, readonly UpgradeStep[]> = new Map([
  ...each("Add Sub Mul Div Pow And Or Xor Equal Greater Less", [7, legacyBroadcast]),
  ...each("Softmax LogSoftmax Hardmax", [13, flattenedSoftmax]),
  ...each("Squeeze Unsqueeze ReduceSum", [13, attributesToInputs("axes")]),
  ...each("ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd ReduceSumSquare", [
    18,
    attributesToInputs("axes"),
  ]),
  ...each("Reshape", [5, attributesToInputs("shape")]),
  ...each("Slice", [10, attributesToInputs("starts", "ends", "axes")]),
  ...each("TopK", [10, (g, [x], node) => restated(g, node, [x, g.ints([node.attributes.int("k")])])]),
  ...each("Clip", [11, clipBoundsToInputs]),
  ...each(
    "Pad",
    [2, (g, inputs, node) => restated(g, node, inputs, { pads: node.attributes.ints("paddings") })],
    [11, padsToInputs],
  ),
  ...each("Resize", [11, asymmetricResize]),
  ...each("Dropout", [12, dropoutWithoutRatio]),
  ...each("BatchNormalization", [9, spatialBatchNorm], [14, explicitTrainingMode]),
  ...each("GroupNormalization", [21, scalePerChannel]),
  ...each("Scan", [9, scanOverBatch]),
  ...each("Tile", [6, tileOneAxis]),
  ...each("Cast", [6, castToCode]),
  ...each("LpPool GlobalLpPool", [2, integerNorm]),
  ...each("MeanVarianceNormalization", [9, legacyMeanVariance]),
  ...each("PRelu", [
    7,
    (g, [x, slope], node) =>
      restated(g, node, [x, rankOf(slope) === 1 && rankOf(x) > 2 ? alignedAt(g, x, slope, 1) : slope]),
  ]),
  ...each("Concat", [4, stating((node) => ({ axis: node.attributes.int("axis", 1) }))]),
  ...each("Selu", [
    6,
    stating(({ attributes }) => ({ alpha: attributes.float("alpha"), gamma: attributes.float("gamma") })),
  ]),
  ...each("GridSample", [20, stating((node) => ({ mode: node.attributes.string("mode").replace(/^bi/, "") }))]),
  ...each("RoiAlign", [16, stating(() => ({ coordinate_transformation_mode: "output_half_pixel" }))]),
  ...each("AveragePool", [22, overhangUncounted]),
  ...each("HammingWindow", [29, stating(() => ({ alpha: 25 / 46, beta: 21 / 46 }))]),
  ...each("DFT", [
    20,
    (g, [x, length], node) => restated(g, node, [x, length, g.scalar("int64", node.attributes.int("axis"))]),
  ]),
  ...each(
    "Split",
    [13, splitToInput],
    [18, stating((node) => ({ num_outputs: node.inputs[1] ? undefined : node.outputs.length }))],
  ),
]);

/** Operators that ONNX has withdrawn, with the oldest opset in which what replaces them can be written. */
export const withdrawnOperators: ReadonlyMap<string, UpgradeStep> = new Map<string, UpgradeStep>([
  ["Upsample", [11, asymmetricResize]],
  ["Scatter", [11, (g, inputs, node) => restated(g, node, inputs, {}, "ScatterElements")]],
  ["DynamicSlice", [10, (g, inputs) => g.op("Slice", inputs)]],
  ["Crop", [10, cropToSlice]],
  ["ImageScaler", [10, imageScaler]],
  ["Affine", [10, (g, [x], { attributes }) => g.plus(g.times(x, attributes.float("alpha")), attributes.float("beta"))]],
  ["Scale", [10, (g, [x], { attributes }) => g.times(x, attributes.float("scale"))]],
  ["ScaledTanh", [10, scaledAround("Tanh")]],
  ["ParametricSoftplus", [10, scaledAround("Softplus")]],
]);
