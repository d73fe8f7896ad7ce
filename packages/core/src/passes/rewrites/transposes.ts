import type { GraphValue, Node } from "../../graph/index.ts";
import { type Draft, operatorsWith, range } from "../../ops/index.ts";
import { isFixed } from "../../tensor/index.ts";
import { operand, permutationOf, producerOf, soleProducerOf } from "../match.ts";
import type { Rewrite } from "../rewrite.ts";

const isAscending = (axes: readonly number[]): boolean => axes.every((axis, i) => i === 0 || axes[i - 1] < axis);

/** Two Transposes in a row are one, or none. */
export const mergeTransposes: Rewrite = {
  name: "merge-transposes",
  roots: ["Transpose"],
  apply(node, draft) {
    const inner = producerOf(node, node.inputs[0], "Transpose");
    const [first, second] = [inner && permutationOf(inner), permutationOf(node)];
    if (second !== undefined && isAscending(second)) return operand(node);
    if (inner === undefined || first === undefined || second === undefined) return undefined;
    const perm = second.map((axis) => first[axis]);
    return isAscending(perm) ? operand(inner) : draft.op("Transpose", [operand(inner)], { perm });
  },
};

/** A Transpose that moves only axes of size 1 leaves the elements in their order. */
export const transposeToReshape: Rewrite = {
  name: "transpose-to-reshape",
  roots: ["Transpose"],
  apply(node, draft) {
    const [from, to] = [operand(node).dims, node.outputs[0].dims];
    if (node.opset < 5 || !isFixed(from) || !isFixed(to) || to.includes(0)) return undefined;
    const moved = permutationOf(node)?.filter((axis) => from[axis] !== 1);
    return moved && isAscending(moved) ? draft.op("Reshape", [operand(node), draft.ints(to)]) : undefined;
  },
};

const ELEMENTWISE = operatorsWith(({ isElementwise }) => isElementwise);
/** Keeps the search at each Transpose short. An activation written out in full fits. */
const MOST_CROSSED_NODES = 12;

/** A constant that varies along one axis at most, which a reshape is enough to transpose. */
function isVector({ constant }: GraphValue, rank: number): boolean {
  return constant !== undefined && constant.dims.length <= rank && constant.dims.filter((dim) => dim !== 1).length <= 1;
}

function transposedVector(draft: Draft, vector: GraphValue, perm: readonly number[]): GraphValue {
  const { constant } = vector;
  if (constant === undefined || constant.elementCount === 1) return vector;
  const dims = [...range(perm.length - constant.dims.length).fill(1), ...constant.dims];
  return draft.constant(constant.reshaped(perm.map((axis) => dims[axis])));
}

/** A Transpose cancels those that undo it on the far side of elementwise nodes, as converters from NHWC leave them. */
export const cancelTransposes: Rewrite = {
  name: "cancel-transposes",
  roots: ["Transpose"],
  apply(node, draft, site) {
    const perm = permutationOf(node);
    const last = soleProducerOf(node, node.inputs[0], site, ...ELEMENTWISE);
    if (perm === undefined || last === undefined || node.opset < 7) return undefined;
    const moved = new Map<GraphValue, GraphValue>();
    const crossed: Node[] = [last];
    for (const each of crossed) {
      for (const input of each.reads()) {
        if (isVector(input, perm.length)) continue;
        const producer = producerOf(node, input, "Transpose", ...ELEMENTWISE);
        if (producer === undefined || crossed.length > MOST_CROSSED_NODES) return undefined;
        if (producer.op === "Transpose") {
          const undone = permutationOf(producer);
          if (undone?.length !== perm.length || !perm.every((axis, i) => undone[axis] === i)) return undefined;
          moved.set(input, operand(producer));
        } else if (!crossed.includes(producer)) crossed.push(producer);
      }
    }
    const reads = crossed.flatMap((each) => each.reads());
    const isPrivate = ({ outputs: [y] }: Node): boolean => site.uses(y) === reads.filter((read) => read === y).length;
    if (moved.size === 0 || !crossed.slice(1).every(isPrivate)) return undefined;
    // A node is always made after those that it reads, so its id is greater.
    for (const each of crossed.sort((a, b) => a.id - b.id)) {
      const inputs = each.inputs.map((input) => input && (moved.get(input) ?? transposedVector(draft, input, perm)));
      moved.set(each.outputs[0], draft.add({ ...each, inputs, outputNames: [draft.freshName()] }).outputs[0]);
    }
    return moved.get(last.outputs[0]);
  },
};
