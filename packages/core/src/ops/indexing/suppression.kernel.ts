import { fail } from "../../errors/index.ts";
import type { NumberArray, Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { range } from "../dims.ts";
import { numberData } from "../strided.ts";
import { indexOutput } from "./select.kernel.ts";

// Each step rounds to float32, so that an overlap right at the threshold falls on the same side as in other engines.
const { fround } = Math;

type Interval = readonly [low: number, high: number];
type Box = readonly [Interval, Interval];

function readBox(boxes: NumberArray, index: number, isCentered: boolean): Box {
  const interval = (at: number): Interval => {
    const [a, b] = [boxes[at], boxes[at + 2]];
    return isCentered ? [fround(a - b / 2), fround(a + b / 2)] : [Math.min(a, b), Math.max(a, b)];
  };
  return [interval(4 * index), interval(4 * index + 1)];
}

function sharedLength(a: Interval, b: Interval): number {
  return Math.max(fround(Math.min(a[1], b[1]) - Math.max(a[0], b[0])), 0);
}

function sharedArea(a: Box, b: Box): number {
  return fround(sharedLength(a[0], b[0]) * sharedLength(a[1], b[1]));
}

function intersectionOverUnion(a: Box, b: Box): number {
  const shared = sharedArea(a, b);
  return shared === 0 ? 0 : fround(shared / fround(fround(sharedArea(a, a) + sharedArea(b, b)) - shared));
}

export function nonMaxSuppressionKernel(node: KernelContext): Tensor[] {
  const [boxes, scores] = [node.tensor(0), node.tensor(1)].map(numberData);
  const [, classCount, boxCount] = node.tensor(1).dims;
  const [most = 0, mostOverlap = 0, leastScore] = [2, 3, 4].map((index) => node.numbers(index)?.[0]);
  if (!(mostOverlap >= 0 && mostOverlap <= 1)) {
    fail("FailedToConfigureOperator", `its iou_threshold is ${mostOverlap}, expected 0 to 1.`);
  }
  const isCentered = node.attributes.flag("center_point_box");
  const selected: number[] = [];
  for (let row = 0; row * boxCount < scores.length; row++) {
    const batch = Math.floor(row / classCount);
    const rowScores = scores.subarray(row * boxCount, (row + 1) * boxCount);
    const candidates = range(boxCount).filter((i) => leastScore === undefined || rowScores[i] > leastScore);
    const kept: Box[] = [];
    for (const index of candidates.sort((a, b) => rowScores[b] - rowScores[a])) {
      if (kept.length >= most) break;
      const box = readBox(boxes, batch * boxCount + index, isCentered);
      if (kept.some((other) => intersectionOverUnion(box, other) > mostOverlap)) continue;
      kept.push(box);
      selected.push(batch, row % classCount, index);
    }
  }
  return [indexOutput(node, 0, [selected.length / 3, 3], selected)];
}
