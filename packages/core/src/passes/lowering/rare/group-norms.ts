// A group's channels are never merged with the plane, which would take a copy of a tensor that lies channels-last.
import type { GraphValue, Node } from "../../../graph/index.ts";
import { type Composer, rankOf } from "../../composer.ts";
import type { Expansions } from "../../expansion.ts";
import { numbersOf, operand, producerOf, remake } from "../../match.ts";
import { spatialAxes } from "../arithmetic.ts";
import { affinePerChannel, inverseDeviation, momentsOf } from "../normalization.ts";

function standardizedByChannel(g: Composer, x: GraphValue, node: Node): GraphValue {
  const { centred, variance } = momentsOf(g, x, spatialAxes(x));
  return g.times(centred, inverseDeviation(g, variance, node));
}

function standardizedInGroups(g: Composer, x: GraphValue, groups: number, node: Node): GraphValue {
  const [batch, channels] = [g.size(x, 0), g.size(x, 1)];
  const grouped = [batch, groups, g.combine("Div", channels, groups)];
  const axes = spatialAxes(x);
  const meanOfGroup = (terms: GraphValue): GraphValue => {
    const ofGroups = g.reduce("Mean", g.reshape(g.reduce("Mean", terms, axes), grouped), [2]);
    return g.reshape(g.expand(ofGroups, grouped), [batch, channels, ...axes.map(() => 1)]);
  };
  const centred = g.minus(x, meanOfGroup(x));
  return g.times(centred, inverseDeviation(g, meanOfGroup(g.times(centred, centred)), node));
}

/** PyTorch spells a group norm as a Reshape to `[batch, groups, -1]`, an InstanceNormalization and a Reshape back. */
function groupingOf(node: Node, x: GraphValue): { reshape: Node; groups: number; members: number } | undefined {
  const reshape = producerOf(node, x, "Reshape");
  if (reshape === undefined || x.dims?.length !== 3) return undefined;
  const [batch, channels] = operand(reshape).dims ?? [];
  const groups = x.dims[1];
  const copiesBatch = numbersOf(reshape.inputs[1])?.[0] === 0 && !reshape.attributes.flag("allowzero");
  const keepsBatch = copiesBatch || (typeof batch === "number" && batch === x.dims[0]);
  const members = typeof channels === "number" && typeof groups === "number" ? channels / groups : 0;
  return keepsBatch && Number.isInteger(members) && members > 0 && rankOf(operand(reshape)) > 2
    ? { reshape, groups: groups as number, members }
    : undefined;
}

export const groupNorms: Expansions = {
  GroupNormalization: (g, [x, scale, bias], node) =>
    affinePerChannel(g, standardizedInGroups(g, x, node.attributes.int("num_groups"), node), scale, bias),

  InstanceNormalization(g, [x, scale, bias], node) {
    const grouping = groupingOf(node, x);
    if (grouping === undefined) return affinePerChannel(g, standardizedByChannel(g, x, node), scale, bias);
    const { reshape, groups, members } = grouping;
    const perMember = (vector: GraphValue): GraphValue => g.expand(g.reshape(vector, [groups, 1]), [groups, members]);
    const y = standardizedInGroups(g, operand(reshape), groups, node);
    const scaled = affinePerChannel(g, y, perMember(scale), perMember(bias));
    return remake(g, reshape, reshape.inputs.with(0, scaled)).outputs;
  },
};
