import { quoteAll } from "@sardonyx/core/kit";
import type { MemoryPlan } from "../memory/plan.ts";
import { type Expression, labelOf, nodesOf } from "../program/expression.ts";
import type { Region } from "../program/region.ts";
import { fixedBytes } from "../program/region.ts";
import { type BandStep, isKernel, operandViews, type Program, type RepeatStep, type Step } from "../program/steps.ts";
import { strideOf, type View } from "../program/view.ts";

export const printRegion = ({ role, id }: Region): string => (role === "sizes" ? role : `${role[0]}${id}`);

/** Reads `s3+8[4:16,2:1]`: scratch region 3 from element 8 on, with each axis as size and stride. */
function printView(view: View): string {
  const { region, offset, dims, advance, bandStrides = [] } = view;
  const bands = bandStrides.map((stride, cut) => (stride ? `+${stride}b${cut}` : "")).join("");
  const axes = dims.map((size, axis) => `${size}:${strideOf(view, axis)}`);
  return `${printRegion(region)}${offset ? `+${offset}` : ""}${advance ? `+${advance}i` : ""}${bands}[${axes}]`;
}

function printExpression(root: Expression): string {
  const nodes = nodesOf(root);
  const texts = new Map<Expression, string>();
  const shared: string[] = [];
  for (const node of nodes) {
    const label =
      node.kind === "apply" && (node.op === "Cast" || node.op === "Whole") ? node.dtype : labelOf(node, printView);
    const text =
      node.operands.length === 0 ? label : `${label}(${node.operands.map((operand) => texts.get(operand)).join(", ")})`;
    const isShared =
      node.operands.length > 0 &&
      nodes.flatMap(({ operands }) => operands).filter((operand) => operand === node).length > 1;
    texts.set(node, isShared ? `t${shared.push(`t${shared.length} = ${text}`) - 1}` : text);
  }
  return [texts.get(root), ...shared].join(" where ");
}

function printHeader(step: RepeatStep | BandStep): string {
  if (step.kind === "bands") return `${step.isShared ? "shared " : ""}bands ${step.counts.join("×")}`;
  return `repeat ${step.count}${step.condition === undefined ? "" : ` while ${printView(step.condition)}`}`;
}

function printStep(step: Step): string[] {
  if (step.kind === "host") {
    const [inputs, outputs] = [step.inputs, step.outputs].map((views) => views.map(printView).join(", "));
    const phase = step.phase === undefined ? "" : ` begins phase ${step.phase}`;
    return [`host(${inputs})${phase}${outputs && ` ${outputs}`}  # ${quoteAll(step.nodes)}`];
  }
  if (!isKernel(step))
    return [
      `${printHeader(step)}  # ${quoteAll(step.nodes)}`,
      ...step.body.flatMap(printStep).map((line) => `  ${line}`),
    ];
  const operands = operandViews(step).map(printView).join(", ");
  const detail = step.kind === "map" ? step.reduced.join() : operands;
  return [
    `${step.kind}${detail && `(${detail})`} ${printView(step.output)} = ${printExpression(step.value)}  # ${quoteAll(step.nodes)}`,
  ];
}

export function printProgram({ steps, inputs, sizes }: Program): string {
  const ports = sizes ? inputs.map(({ region, dims }) => `input ${printRegion(region)}[${dims}]`) : [];
  const definitions = sizes?.algebra.definitions.map(
    ({ atom, label, operands }) => `n${atom.id} = ${label}(${operands})`,
  );
  return [...ports, ...(definitions ?? []), ...steps.flatMap(printStep)].join("\n");
}

export function printMemoryPlan({ offsets, berths, portBytes, arenaBytes, constants }: MemoryPlan): string {
  const constantBytes = constants.reduce((sum, region) => sum + fixedBytes(region), 0);
  const rows = Array.from(
    offsets,
    ([region, at]) => `${printRegion(region)} ${region.dtype}[${region.length}] at ${at}`,
  );
  const numbers = [...new Set(berths.values())];
  for (const [region, berth] of berths)
    rows.push(`${printRegion(region)} ${region.dtype}[${region.length}] in berth ${numbers.indexOf(berth)}`);
  return [`ports ${portBytes} bytes, arena ${arenaBytes} bytes, constants ${constantBytes} bytes`, ...rows].join("\n");
}
