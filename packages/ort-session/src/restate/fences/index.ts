// The engine's optimiser fuses some patterns without checking all that the fusion assumes. A fence is a copy of a value,
// which the optimiser does not see through. It stops one fusion, and the rest of the graph keeps its fast paths.
import {
  type Graph,
  type GraphValue,
  isFloat,
  type Limits,
  type Node,
  scalarOf,
  transformGraph,
  type Visitor,
} from "@sardonyx/core/kit";
import { needOpset } from "../redo.ts";
import { isMisfusedQuantized } from "./quantized.ts";
import { sourceOf } from "./source.ts";

/** Whether the edge from `input` into `reader` must not be fused over. */
type Hazard = (input: GraphValue, reader: Node) => boolean;

/** A Pad's zeros become the pool's own padding, which MaxPool skips and `ceil_mode` counts differently. */
const padIntoPool: Hazard = (input, reader) =>
  reader.is("MaxPool", "AveragePool") && sourceOf(input, "Pad") !== undefined;

/** Whether a constant of one element adds axes to what it meets. The fusions take it for a scalar. */
function addsAxes({ inputs }: Node): boolean {
  return inputs.some((input, i) => {
    const rank = input?.constant?.elementCount === 1 ? input.constant.dims.length : 0;
    return rank > (inputs[1 - i]?.dims?.length ?? 0);
  });
}

/** `1 / a * b` becomes `b / a`, even for integers. */
const reciprocalIntoProduct: Hazard = (input, reader) => {
  const quotient = reader.is("Mul") ? sourceOf(input, "Div") : undefined;
  return scalarOf(quotient?.inputs[0]) === 1 && (!isFloat(input.dtype) || addsAxes(quotient as Node));
};

/** What looks like a spelled LayerNormalization becomes one, whatever its exponent and the rank of its epsilon. */
const nearLayerNorm: Hazard = (input, reader) => {
  const power = reader.is("ReduceMean") ? sourceOf(input, "Pow") : undefined;
  if (power !== undefined) return scalarOf(power.inputs[1]) !== 2 || addsAxes(power);
  const sum = reader.is("Sqrt") ? sourceOf(input, "Add") : undefined;
  return sum?.inputs.some((term) => sourceOf(term, "ReduceMean")) === true && addsAxes(sum);
};

/** A Gather at a Range becomes a Slice, which reads negative bounds in another way. */
const rangeIntoGather: Hazard = (input, reader) =>
  reader.is("Gather") && input === reader.inputs[1] && sourceOf(input, "Range") !== undefined;

/** The kernel that scales an integer product takes a matrix of scales for a vector. */
const matrixOfScales: Hazard = (input, reader) =>
  reader.is("Mul") &&
  sourceOf(input, "MatMulInteger") !== undefined &&
  reader.inputs.some((factor) => factor !== input && (factor?.dims?.length ?? 0) > 1);

const HAZARDS: readonly Hazard[] = [
  padIntoPool,
  reciprocalIntoProduct,
  nearLayerNorm,
  rangeIntoGather,
  matrixOfScales,
  isMisfusedQuantized,
];

const fencedInputs = (node: Node): boolean[] =>
  node.inputs.map((input) => input !== undefined && HAZARDS.some((isHazard) => isHazard(input, node)));

export function fenceHazards(graph: Graph, limits: Limits): Graph {
  if (!graph.allNodes().some((node) => fencedInputs(node).includes(true))) return graph;
  const visit: Visitor = (node, draft, { original }) => {
    const fenced = fencedInputs(original);
    if (!fenced.includes(true)) return undefined;
    const inputs = node.inputs.map((input, i) => {
      if (input === undefined || !fenced[i]) return input;
      if (!isFloat(input.dtype)) needOpset(draft, 12);
      return draft.op("Max", [input]);
    });
    return draft.add({ ...node, inputs }).outputs;
  };
  return transformGraph(graph, { limits, visit });
}
