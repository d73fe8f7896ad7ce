import {
  type DType,
  type Graph,
  type GraphValue,
  type Limits,
  loadLowerings,
  lowerNodes,
  messageOf,
  type Node,
  operatorOf,
  SardonyxError,
  transformGraph,
} from "@sardonyx/core/internal";
import { cast } from "./boundary/glue.ts";
import { blamedNode } from "./errors.ts";

type Remedy = (graph: Graph, isAffected: (node: Node) => boolean, limits: Limits) => Graph;

/** For each dtype, one with more kernels that holds all its values. */
const WIDER: Partial<Record<DType, DType>> = {
  float16: "float32",
  bfloat16: "float32",
  float32: "float64",
  bool: "uint8",
  int8: "int32",
  uint8: "int32",
  int16: "int32",
  uint16: "int32",
  int32: "int64",
  uint32: "int64",
};

/** Those whose meaning depends on the width of their operands. */
const WIDTH_DEPENDENT = /^(Bit(Cast|Shift)|Cast(Like)?|\w*(Quantize|Dequantize|QLinear|Integer)\w*)$/;

/** Computes a node in a wider dtype, with Casts around it. */
const widen: Remedy = (graph, isAffected, limits) =>
  transformGraph(graph, {
    limits,
    visit(node, draft) {
      const dtype = node.inputs[node.is("Where") ? 1 : 0]?.dtype;
      const wider = dtype && WIDER[dtype];
      if (!wider || !isAffected(node) || WIDTH_DEPENDENT.test(node.op) || !operatorOf(node)) return undefined;
      if (node.attributes.subgraphs().length > 0) return undefined;
      const isOperand = (input: GraphValue, i: number): boolean =>
        input.dtype === dtype && (i > 0 || !node.is("Where"));
      const inputs = node.inputs.map((input, i) => (input && isOperand(input, i) ? cast(draft, input, wider) : input));
      const { outputs } = draft.add({
        ...node,
        inputs,
        outputNames: node.outputNames.map((name) => name && draft.freshName()),
      });
      return outputs.map((output, i) =>
        output.name === "" ? undefined : cast(draft, output, node.outputs[i].dtype ?? dtype),
      );
    },
  });

const lower: Remedy = (graph, isAffected, limits) => lowerNodes(graph, isAffected, { limits });

/** StringNormalizer's default locale is seldom installed on a server. This one always is, and changes case alike. */
const usePlainLocale: Remedy = (graph, _, limits) =>
  transformGraph(graph, {
    limits,
    respecify(spec) {
      const locale = spec.op === "StringNormalizer" ? spec.attributes?.string("locale", "") : undefined;
      if (locale === undefined || !/^(en|$)/.test(locale)) return spec;
      return { ...spec, attributes: spec.attributes?.with([["locale", { type: "string", value: "C.UTF-8" }]]) };
    },
  });

/** A node as the engine's choice of kernel sees it. */
function kernelKey({ domain, op, opset, inputs, outputs }: Node): string {
  return `${domain} ${op} ${opset} ${[...inputs, ...outputs].map((value) => value?.dtype)}`;
}

/**
 * Another form of a graph that the engine refused, or nothing when there is none. Going by the engine's own refusals
 * leaves it every kernel that it has, in whichever version and provider.
 */
export async function remedyRefusal(graph: Graph, error: unknown, limits: Limits): Promise<Graph | undefined> {
  await loadLowerings(graph.allNodes());
  const blamed = blamedNode(error, graph);
  const key = blamed && kernelKey(blamed);
  const isAffected = (node: Node): boolean => key === undefined || kernelKey(node) === key;
  const remedies = /locale/.test(messageOf(error)) ? [usePlainLocale] : blamed ? [lower, widen] : [lower];
  const before = fingerprint(graph);
  for (const remedy of remedies) {
    try {
      const changed = remedy(graph, isAffected, limits).pruned();
      if (fingerprint(changed) !== before) return changed;
    } catch (failure) {
      // The operator does not take the wider dtype, say. The engine's refusal is then the error to report.
      if (!(failure instanceof SardonyxError)) throw failure;
    }
  }
  return undefined;
}

function fingerprint(graph: Graph): string {
  return graph
    .allNodes()
    .map((node) => `${kernelKey(node)} ${node.attributes.size}`)
    .join();
}
