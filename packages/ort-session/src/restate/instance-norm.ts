import { type Draft, elementCount, type GraphValue, isFixed, type Node } from "@sardonyx/core/internal";

/** The engines sum a plane in one float32 run, whose error passes 1e-4 at about this many elements. */
const LARGE_PLANE = 2 ** 17;

/** The greatest divisor of `count` that is not over its square root. */
function blockCount(count: number): number {
  let blocks = Math.floor(Math.sqrt(count));
  while (count % blocks !== 0) blocks--;
  return blocks;
}

/** InstanceNormalization over a large plane, with its sums taken block by block. */
export function normalizeInBlocks(node: Node, draft: Draft): GraphValue[] | undefined {
  const [x, scale, bias] = node.inputs;
  const plane = node.is("InstanceNormalization") && x?.dtype === "float32" ? x.dims?.slice(2) : undefined;
  if (!isFixed(plane) || elementCount(plane) < LARGE_PLANE || draft.opset < 7) return undefined;
  const meanAlong = (value: GraphValue, axis: number): GraphValue =>
    draft.opset < 18
      ? draft.op("ReduceMean", [value], { axes: [axis] })
      : draft.op("ReduceMean", [value, draft.ints([axis])]);
  const mean = (value: GraphValue): GraphValue => meanAlong(meanAlong(value, 3), 2);
  const perChannel = (value: GraphValue | undefined): GraphValue =>
    draft.op("Reshape", [value, draft.ints([-1, 1, 1])]);
  const blocks = blockCount(elementCount(plane));
  const blocked = draft.op("Reshape", [x, draft.ints([0, 0, blocks, elementCount(plane) / blocks])]);
  const centred = draft.op("Sub", [blocked, mean(blocked)]);
  const variance = draft.op("Add", [
    mean(draft.op("Mul", [centred, centred])),
    draft.scalar("float32", node.attributes.float("epsilon")),
  ]);
  const factor = draft.op("Div", [perChannel(scale), draft.op("Sqrt", [variance])]);
  const y = draft.op("Add", [draft.op("Mul", [centred, factor]), perChannel(bias)]);
  return [draft.op("Reshape", [y, draft.ints([0, 0, ...plane])])];
}
