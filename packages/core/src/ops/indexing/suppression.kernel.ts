import { fail } from "../../errors/index.ts";
import type { NumberArray, Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { numberData } from "../strided.ts";
import { indexOutput } from "./select.kernel.ts";

// Each step rounds to float32, so that an overlap right at the threshold falls on the same side as in other engines.
const { fround } = Math;

interface Box {
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  readonly area: number;
}

function readBox(boxes: NumberArray, index: number, isCentered: boolean): Box {
  const [[top, bottom], [left, right]] = [4 * index, 4 * index + 1].map((at) => {
    const [a, b] = [boxes[at], boxes[at + 2]];
    return isCentered ? [fround(a - b / 2), fround(a + b / 2)] : [Math.min(a, b), Math.max(a, b)];
  });
  return { top, left, bottom, right, area: areaOf(bottom - top, right - left) };
}

function areaOf(height: number, width: number): number {
  return fround(Math.max(fround(height), 0) * Math.max(fround(width), 0));
}

function intersectionOverUnion(a: Box, b: Box): number {
  // Most boxes lie apart.
  if (a.bottom <= b.top || b.bottom <= a.top || a.right <= b.left || b.right <= a.left) return 0;
  const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  const shared = areaOf(height, Math.min(a.right, b.right) - Math.max(a.left, b.left));
  return shared === 0 ? 0 : fround(shared / fround(fround(a.area + b.area) - shared));
}

/** The positions of the scores that are over `least`, from the highest down. Of equal ones the earlier comes first. */
function* ranked(scores: NumberArray, least: number | undefined): Generator<number> {
  const heap: number[] = [];
  for (let i = 0; i < scores.length; i++) if (least === undefined || scores[i] > least) heap.push(i);
  // A heap, since most candidates are never looked at.
  const precedes = (a: number, b: number): boolean => scores[a] > scores[b] || (scores[a] === scores[b] && a < b);
  const sink = (from: number, position: number): void => {
    let at = from;
    for (let child = 2 * at + 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
      if (!precedes(heap[child], position)) break;
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = position;
  };
  for (let at = (heap.length >> 1) - 1; at >= 0; at--) sink(at, heap[at]);
  while (heap.length > 0) {
    yield heap[0];
    const last = heap.pop() as number;
    if (heap.length > 0) sink(0, last);
  }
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
    const kept: Box[] = [];
    for (const index of ranked(rowScores, leastScore)) {
      if (kept.length >= most) break;
      const box = readBox(boxes, batch * boxCount + index, isCentered);
      if (kept.some((other) => intersectionOverUnion(box, other) > mostOverlap)) continue;
      kept.push(box);
      selected.push(batch, row % classCount, index);
    }
  }
  return [indexOutput(node, 0, [selected.length / 3, 3], selected)];
}
