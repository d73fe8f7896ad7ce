import { quoteAll } from "@sardonyx/core/internal";
import { type Expression, labelOf, nodesOf } from "./expression.ts";
import { operandViews, type Program, type Step } from "./steps.ts";
import { strideOf, type View } from "./view.ts";

/** Reads `s3+8[4:16,2:1]`: scratch region 3 from element 8 on, with each axis as size and stride. */
function printView(view: View): string {
  const { region, offset, dims, advance } = view;
  const axes = dims.map((size, axis) => `${size}:${strideOf(view, axis)}`);
  return `${region.role[0]}${region.id}${offset ? `+${offset}` : ""}${advance ? `+${advance}i` : ""}[${axes}]`;
}

function printExpression(root: Expression): string {
  const nodes = nodesOf(root);
  const texts = new Map<Expression, string>();
  const shared: string[] = [];
  for (const node of nodes) {
    const label = node.kind === "apply" && node.op === "Cast" ? node.dtype : labelOf(node, printView);
    const text =
      node.operands.length === 0 ? label : `${label}(${node.operands.map((operand) => texts.get(operand)).join(", ")})`;
    const isShared =
      node.operands.length > 0 &&
      nodes.flatMap(({ operands }) => operands).filter((operand) => operand === node).length > 1;
    texts.set(node, isShared ? `t${shared.push(`t${shared.length} = ${text}`) - 1}` : text);
  }
  return [texts.get(root), ...shared].join(" where ");
}

function printStep(step: Step): string[] {
  if (step.kind === "repeat") {
    const condition = step.condition === undefined ? "" : ` while ${printView(step.condition)}`;
    return [
      `repeat ${step.count}${condition}  # ${quoteAll(step.nodes)}`,
      ...step.body.flatMap(printStep).map((line) => `  ${line}`),
    ];
  }
  const operands = operandViews(step).map(printView).join(", ");
  const detail = step.kind === "map" ? step.reduced.join() : operands;
  return [
    `${step.kind}${detail && `(${detail})`} ${printView(step.output)} = ${printExpression(step.value)}  # ${quoteAll(step.nodes)}`,
  ];
}

export function printProgram({ steps }: Program): string {
  return steps.flatMap(printStep).join("\n");
}
