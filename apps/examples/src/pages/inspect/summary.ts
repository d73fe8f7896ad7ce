import type { RunCost, ValueDescription } from "sardonyx";
import { formatAmount, formatCount, formatDims, plural } from "../format.ts";
import { byId, showBars, showRows } from "../view.ts";
import type { Summary } from "./worker.ts";

export function formatCost({ flops, peakBytes, isComplete, assumesBatchOfOne }: RunCost): string {
  const amounts = `${formatAmount(flops, "FLOP")} and ${formatAmount(peakBytes, "B")} of working memory`;
  return `${isComplete ? "" : "at least "}${amounts}${assumesBatchOfOne ? ", for a batch of 1" : ""}`;
}

const rowOf = ({ name, type, dtype, dims }: ValueDescription): string[] => [
  name,
  dtype ? dtype + formatDims(dims) : type,
];

export function showSummary(path: string, summary: Summary): void {
  const { metadata, parameters, nodes, weightBytes, cost } = summary;
  byId("name").textContent = path;
  byId("counts").textContent = `${plural(parameters, "parameter")} and ${plural(nodes, "node")}`;
  const facts = [
    ["weights", formatAmount(weightBytes, "B")],
    ["a run", "reason" in cost ? cost.reason : formatCost(cost)],
    ["opsets", Array.from(metadata.opsets, ([domain, version]) => `${domain || "ai.onnx"} ${version}`).join(", ")],
    ["producer", `${metadata.producerName} ${metadata.producerVersion}`.trim()],
  ];
  showRows(
    "facts",
    facts.filter(([, text]) => text !== ""),
  );
  showRows("inputs", summary.inputs.map(rowOf));
  showRows("outputs", summary.outputs.map(rowOf));
  showBars("operators", [...summary.operators], formatCount);
}
