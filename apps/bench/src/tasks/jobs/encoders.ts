// Models that keep nothing between calls, and are given a new size at each.
import { type Answer, excerpt, type Job, type Prepare } from "../job.ts";
import { floats, integers, type Tensor, type Tensors } from "../session.ts";

interface WordPieces {
  readonly text: readonly number[];
  readonly start: number;
  readonly end: number;
}

export interface TextSizes {
  readonly calls: number;
  readonly mostBatch: number;
  readonly leastLength: number;
  readonly mostLength: number;
}

const PICTURE_SIZES = [
  [320, 416],
  [384, 288],
  [300, 500],
  [448, 336],
  [360, 360],
  [272, 480],
];

/** Each row of a call's batch is a unit. */
function callEach(calls: readonly Tensors[]): Job {
  return async (open, done) => {
    const session = await open({ file: "model.onnx", outputs: (names) => [...names] });
    const answer: Answer = [];
    for (const feeds of calls) {
      const outputs = await session.run(feeds);
      done({ units: Object.values(feeds)[0].dims[0] });
      for (const name of Object.keys(outputs).sort()) answer.push(excerpt(outputs[name]));
    }
    return answer;
  };
}

/** Whole numbers between two bounds, which are the same in every process. */
function seeded(): (least: number, most: number) => number {
  let state = 1;
  return (least, most) => {
    state = (state * 48271) % 0x7fffffff;
    return least + (state % (most - least + 1));
  };
}

/** The batch and length of each call. No pair comes twice, so there must be at least as many pairs as calls. */
export function textShapes({ calls, mostBatch, leastLength, mostLength }: TextSizes): number[][] {
  const between = seeded();
  const shapes = new Map<string, number[]>();
  while (shapes.size < calls) {
    const shape = [between(1, mostBatch), between(leastLength, mostLength)];
    shapes.set(shape.join(), shape);
  }
  return [...shapes.values()];
}

/** Batches of sentences of mixed length, each padded to its first and longest. */
export function sentences(sizes: TextSizes): Prepare {
  return ({ inputs }) => {
    const { text, start, end } = inputs as WordPieces;
    const between = seeded();
    const sentence = (length: number): number[] => {
      const from = between(0, text.length - 1);
      return [start, ...Array.from({ length: length - 2 }, (_, i) => text[(from + i) % text.length]), end];
    };
    const calls = textShapes(sizes).map(([batch, length]) => {
      const rows = Array.from({ length: batch }, (_, row) =>
        sentence(row ? between(sizes.leastLength, length) : length),
      );
      const padded = (each: (id: number) => number): Tensor =>
        integers(
          [batch, length],
          rows.flatMap((row) => [...row.map(each), ...new Array(length - row.length).fill(0)]),
        );
      return { input_ids: padded((id) => id), attention_mask: padded(() => 1), token_type_ids: padded(() => 0) };
    });
    return callEach(calls);
  };
}

/** Smooth waves in the range of normalised pixels. DETR's work does not depend on what it sees. */
function picture([height, width]: readonly number[]): Tensor {
  const data = new Float32Array(3 * height * width).map(
    (_, i) => Math.sin((i % width) / 23) + Math.cos(Math.floor(i / width) / 31),
  );
  return floats([1, 3, height, width], data);
}

export const detr: Prepare = () => callEach(PICTURE_SIZES.map((size) => ({ pixel_values: picture(size) })));
