import { elementCount, type GraphValue, range } from "@sardonyx/core/kit";
import { balanced, dimsOf, type Sketch } from "../sketch.ts";
import { imageDims, slidingWindow } from "../windows.ts";
import { byteDType, flag, floatDType, microsoft, scale, weightCodes, zeroPoint } from "./parts.ts";

export function activation(s: Sketch): readonly GraphValue[] {
  const op = s.random.pick(["Gelu", "QuickGelu", "FastGelu", "BiasGelu", "BiasAdd", "BiasSplitGelu"]);
  const isForImages = op === "BiasAdd" || op === "BiasSplitGelu";
  const dims = isForImages ? [...s.random.dims(2, 40), 2 * s.random.size(20)] : s.random.dims();
  const dtype = floatDType(s);
  const x = s.input(dtype, dims, [-5, 5]);
  const hasBias = op.startsWith("Bias") || (op === "FastGelu" && s.random.chance());
  const inputs = [
    x,
    hasBias ? s.operand(dtype, dims.slice(-1)) : undefined,
    op === "BiasAdd" ? s.input(dtype, dims) : undefined,
  ];
  return microsoft(s, op, inputs, op === "QuickGelu" ? { alpha: s.maybe(() => s.random.pick([1, -0.5, 2.5])) } : {});
}

export function fusedConv(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const group = random.pick([1, 1, 2, 3]);
  const dims = imageDims(s, random.pick([1, 2, 2, 2, 3]), group * random.size(5));
  const window = slidingWindow(s, dims.slice(2));
  const [filters, filter] = [group * random.size(9), [dims[1] / group, ...window.kernel_shape]];
  const operands = [
    s.input("float32", dims),
    s.operand("float32", [filters, ...filter], balanced(elementCount(filter))),
  ];
  const geometry = { ...window, group, kernel_shape: s.maybe(() => window.kernel_shape) };
  const [name, activation_params] = random.pick([
    [undefined],
    ["Relu"],
    ["Tanh"],
    ["Sigmoid"],
    ["HardSwish"],
    ["LeakyRelu", [0.3]],
    ["Clip", [-0.5, 1]],
    ["HardSigmoid", [0.3, 0.4]],
  ]);
  const inputs = [
    ...operands,
    s.maybe(() => s.operand("float32", [filters])),
    s.maybe(() => s.input("float32", dimsOf(s.op("Conv", operands, geometry)))),
  ];
  return microsoft(s, "FusedConv", inputs, { ...geometry, activation: name, activation_params });
}

const GEMM_ACTIVATIONS = [
  ...["Relu", "Tanh", "Sigmoid", "Softplus", "Softsign", "LeakyRelu", "Elu", "Celu", "ThresholdedRelu"],
  ...["HardSigmoid", "Selu", "ScaledTanh", "ParametricSoftplus"],
];

export function fusedGemm(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const [rows, depth, columns] = range(3).map(() => random.size(20));
  const [transA, transB] = [flag(s), flag(s)];
  const inputs = [
    s.input("float32", transA ? [depth, rows] : [rows, depth]),
    s.operand("float32", transB ? [columns, depth] : [depth, columns], balanced(depth)),
    s.maybe(() => s.operand("float32", random.narrowed([rows, columns]))),
  ];
  const [alpha, beta] = [0, 1].map(() => s.maybe(() => random.pick([0.5, -1, 2])));
  const [activation_alpha, activation_beta, activation_gamma] = random.floats(3, 0.2, 1.5);
  const parameters = { activation_alpha, activation_beta, activation_gamma };
  return microsoft(s, "FusedGemm", inputs, {
    transA,
    transB,
    alpha,
    beta,
    activation: random.pick(GEMM_ACTIVATIONS),
    ...parameters,
  });
}

export function fusedMatMul(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const [dtype, batch] = [floatDType(s), random.ints(random.int(0, 2), 1, 3)];
  const [rows, depth, columns] = range(3).map(() => random.size(17));
  const [transA, transB] = [flag(s), flag(s)];
  const [transBatchA, transBatchB] = [0, 1].map(() => (batch.length > 0 && random.chance(0.6) ? flag(s) : undefined));
  const movesBatch = Boolean(transBatchA || transBatchB);
  const stored = (matrix: number[], isTransposed: unknown, isMoved: unknown): number[] => {
    if (!movesBatch && random.chance(0.1)) return [depth];
    const [first, second] = isTransposed ? matrix.toReversed() : matrix;
    return isMoved ? [first, ...batch, second] : [...(movesBatch ? batch : random.narrowed(batch)), first, second];
  };
  const inputs = [
    s.input(dtype, stored([rows, depth], transA, transBatchA)),
    s.operand(dtype, stored([depth, columns], transB, transBatchB), balanced(depth)),
  ];
  return microsoft(s, "FusedMatMul", inputs, { transA, transB, transBatchA, transBatchB, alpha: s.maybe(() => -0.25) });
}

const epsilonOf = (s: Sketch): number | undefined => s.random.pick([undefined, 1e-5, 0.5]);

export function skipLayerNorm(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const [dtype, width, isSimplified] = [floatDType(s), 3 + random.size(), random.chance()];
  const dims = [...random.ints(random.pick([1, 2, 2]), 1, 5), width];
  const skip = dims.length === 2 ? dims : random.pick([dims, dims, dims.slice(1), dims.with(0, 1)]);
  const optional = range(isSimplified ? 1 : 2).map(() => s.maybe(() => s.operand(dtype, [width])));
  const inputs = [s.input(dtype, dims), s.input(dtype, skip), s.operand(dtype, [width]), ...optional];
  const op = isSimplified ? "SkipSimplifiedLayerNormalization" : "SkipLayerNormalization";
  return microsoft(s, op, inputs, { epsilon: epsilonOf(s) }, random.int(1, 4));
}

export function embedLayerNorm(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const [batch, length, width, hasSegments] = [random.int(1, 3), random.size(9), 3 + random.size(), random.chance()];
  const ids = (count: number, rows = batch): GraphValue => s.input("int32", [rows, length], [0, count - 1]);
  const tableDims = [[11, width], [12, width], hasSegments ? [2, width] : undefined, [width], [width]];
  const each = (make: (dims: number[]) => GraphValue): (GraphValue | undefined)[] =>
    tableDims.map((dims) => dims && make(dims));
  const [tokens, mask, epsilon] = [[ids(11), hasSegments ? ids(2) : undefined], s.maybe(() => ids(2)), epsilonOf(s)];
  if (random.chance(0.4)) {
    const dtype = byteDType(s);
    const tables = each((dims) => weightCodes(s, dtype, dims));
    const parameters = [...each(() => scale(s)), ...each(() => zeroPoint(s, dtype))];
    return microsoft(s, "QEmbedLayerNormalization", [...tokens, ...tables, mask, ...parameters], { epsilon }, 2);
  }
  const positions = s.maybe(() => ids(12, random.pick([1, batch])));
  const inputs = [...tokens, ...each((dims) => s.operand("float32", dims)), mask, positions];
  const mask_index_type = random.pick([undefined, 0, 1]);
  return microsoft(s, "EmbedLayerNormalization", inputs, { epsilon, mask_index_type }, random.int(1, 3));
}
