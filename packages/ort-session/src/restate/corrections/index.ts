import {
  adopt,
  describeNode,
  type Expansions,
  fail,
  type Graph,
  isRevised,
  type Limits,
  lowerNodes,
  type Node,
  qualifiedOp,
  transformGraph,
  tryExpansion,
  type Visitor,
} from "@sardonyx/core/kit";
import { microsoftFaultOf } from "../microsoft-faults.ts";
import { classicalCorrections } from "./classical.ts";
import { dtypeCorrections } from "./dtypes.ts";
import { emptyScanCorrections } from "./empty-scan.ts";
import { formCorrections } from "./forms.ts";
import { fourierCorrections } from "./fourier.ts";
import { gatheredCorrections } from "./gathered.ts";
import { divisionGuards, integerCorrections } from "./integers.ts";
import { needsLowering } from "./lowered.ts";
import { centringCorrections, precisionCorrections } from "./precision.ts";
import { recurrentCorrections } from "./recurrent.ts";
import { hasAwkwardPadding, windowCorrections } from "./windows.ts";
import { zeroPointCorrections } from "./zero-points.ts";

/** In order, as each may make nodes that a later one must correct. A correction declines the nodes that are sound. */
const STAGES: readonly Expansions[] = [
  fourierCorrections,
  formCorrections,
  classicalCorrections,
  gatheredCorrections,
  zeroPointCorrections,
  recurrentCorrections,
  emptyScanCorrections,
  windowCorrections,
  dtypeCorrections,
  precisionCorrections,
  integerCorrections,
  divisionGuards,
];

function applyStage(graph: Graph, stage: Expansions, limits: Limits): Graph {
  const corrections = new Map(Object.entries(stage));
  if (!graph.allNodes().some((node) => corrections.has(qualifiedOp(node)))) return graph;
  const visit: Visitor = (node, draft) => {
    const correct = node.definition === undefined ? corrections.get(qualifiedOp(node)) : undefined;
    const corrected = correct && tryExpansion(correct, node, draft.opset, draft);
    if (corrected !== undefined) adopt(draft, corrected.draft.nodes, corrected.draft.weights);
    return corrected?.results;
  };
  return transformGraph(graph, { limits, visit });
}

/** A node that too little is known of to restate it, and that the engine would take and misread. */
function whyMisread(node: Node): string | undefined {
  if (isRevised(node)) return `its meaning in opset ${node.opset}`;
  const isWindow = node.is(...Object.keys(windowCorrections)) && node.fault === undefined;
  return isWindow && hasAwkwardPadding(node) ? "its padding" : microsoftFaultOf(node);
}

/** Restates the nodes that the engine is known to refuse without cause, to get wrong or to crash on. */
export function correctGraph(graph: Graph, limits: Limits): Graph {
  const lowered = lowerNodes(applyStage(graph, centringCorrections, limits), needsLowering, { limits });
  const corrected = STAGES.reduce((current, stage) => applyStage(current, stage, limits), lowered).pruned();
  for (const node of corrected.allNodes()) {
    const misread = whyMisread(node);
    if (misread !== undefined)
      fail("UnsupportedOperator", `onnxruntime cannot run ${describeNode(node)}, as it misreads ${misread}.`);
  }
  return corrected;
}
