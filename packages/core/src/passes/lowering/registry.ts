import { type Node, type NodeSpec, qualifiedOp } from "../../graph/index.ts";
import type { Expansion, Expansions } from "../expansion.ts";
import { isRevised, mayBeRevised } from "../revisions.ts";
import { activations } from "./activations.ts";
import { arithmetic } from "./arithmetic.ts";
import { movement } from "./movement.ts";
import { normalization } from "./normalization.ts";

/** Decompositions that few models need. The pattern is tested against an operator's name with its domain. */
type RareGroup = readonly [pattern: RegExp, load: () => Promise<{ readonly expansions: Expansions }>];

const rareGroups: readonly RareGroup[] = [
  [
    /^(Attention|RotaryEmbedding|LinearAttention|CausalConvWithState|TensorScatter)$|\.FlexAttention$/,
    () => import("./rare/attention.ts"),
  ],
  [/^ai\.onnx\.ml\./, () => import("./rare/features.ts")],
  [/^com\.microsoft\./, () => import("./rare/microsoft.ts")],
  [
    /^(Elu|[SC]elu|ThresholdedRelu|\w+GLU|Mish|Shrink|Hardmax|IsInf|Expm1|Log1p|LogCumSumExp)$|^com\.microsoft\.Fused/,
    () => import("./rare/activations.ts"),
  ],
  [
    /^(DepthToSpace|SpaceToDepth|ReduceLogSum(Exp)?|GlobalLpPool|(Group|MeanVariance|Lp)Normalization|GroupedMatMul)$/,
    () => import("./rare/layers.ts"),
  ],
  [/^(Pack|Unpack|DequantizePacked)$/, () => import("./rare/packed.ts")],
  [/^revised /, () => import("./rare/revised.ts")],
  [/^Einsum$/, () => import("./rare/einsum.ts")],
  [
    /^(Trilu|OneHot|ReverseSequence|CenterCropPad|EyeLike|Optional\w+|CumProd|Det)$/,
    () => import("./rare/indexing.ts"),
  ],
  [/^(DynamicQuantizeLinear|QLinear\w+)$/, () => import("./rare/quantized.ts")],
  [/^(GridSample|AffineGrid|RoiAlign|DeformConv)$/, () => import("./rare/sampling.ts")],
  [/^(\w+Window|DFT|STFT)$/, () => import("./rare/signal.ts")],
  [/Loss$|^ai\.onnx\.preview\.training\./, () => import("./rare/training.ts")],
  [/^(LRN|LpPool|MaxUnpool|Col2Im)$/, () => import("./rare/windows.ts")],
];

const decompositions = new Map(Object.entries({ ...activations, ...arithmetic, ...movement, ...normalization }));

/** A canonical operator has a decomposition only for its revised forms. */
export function decompositionOf(node: Node): Expansion | undefined {
  return (
    decompositions.get(qualifiedOp(node)) ?? (isRevised(node) ? decompositions.get(`revised ${node.op}`) : undefined)
  );
}

/** The operators of these nodes, of their subgraphs and of the functions that they call. */
function operatorsWithin(nodes: Iterable<NodeSpec>): string[] {
  const ops = new Set<string>();
  const bodies = new Set<{ readonly nodes: Iterable<NodeSpec> }>([{ nodes }]);
  for (const body of bodies) {
    for (const node of body.nodes) {
      ops.add(qualifiedOp(node));
      if (mayBeRevised(node)) ops.add(`revised ${node.op}`);
      for (const subgraph of node.attributes?.subgraphs() ?? []) bodies.add(subgraph);
      if (node.definition !== undefined) bodies.add(node.definition.body);
    }
  }
  return [...ops];
}

/** Fetches the rare decompositions that these nodes need, or all of them. Until then, lowering leaves such nodes. */
export async function loadLowerings(nodes?: Iterable<NodeSpec>): Promise<void> {
  const ops = nodes && operatorsWithin(nodes).filter((op) => !decompositions.has(op));
  const wanted = rareGroups.filter(([pattern]) => ops?.some((op) => pattern.test(op)) ?? true);
  for (const { expansions } of await Promise.all(wanted.map(([, load]) => load()))) {
    for (const [op, expansion] of Object.entries(expansions)) decompositions.set(op, expansion);
  }
}
