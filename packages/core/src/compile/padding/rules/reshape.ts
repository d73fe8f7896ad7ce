import { elementCount } from "../../../tensor/index.ts";
import { isVariable, type Length, MOST, NOW, type Point } from "../lengths.ts";
import type { Rule } from "../padder.ts";

/** An axis with the fixed ones after it. Its real elements are one run, at the start of its padded ones. */
interface Block {
  readonly length: Length;
  unit: number;
}

function blocksOf(lengths: readonly Length[]): Block[] {
  const blocks: Block[] = [];
  for (const length of lengths) {
    if (isVariable(length)) blocks.push({ length, unit: 1 });
    else if (blocks.length > 0) blocks[blocks.length - 1].unit *= length;
    else if (length !== 1) blocks.push({ length: 1, unit: length });
  }
  return blocks;
}

const sizeAt = (point: Point, { length, unit }: Block): number => point.size(length) * unit;
const capacityOf = (blocks: readonly Block[]): number => elementCount(blocks.map((block) => sizeAt(MOST, block)));
const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));

/** Where the real elements lie among the padded ones, in order. */
function realOffsets(run: Point, blocks: readonly Block[]): Int32Array {
  return blocks.reduce((offsets, block) => {
    const [size, stride] = [sizeAt(run, block), sizeAt(MOST, block)];
    return new Int32Array(offsets.length * size).map((_, i) => offsets[Math.floor(i / size)] * stride + (i % size));
  }, Int32Array.of(0));
}

/** Most reshapes leave the padding where it is. Those that merge or split an axis that varies must move rows. */
export const reshape: Rule = (g, [x]) => {
  if (g.capacity.includes(0)) return g.reshape(x.value, g.capacity);
  const [from, to] = [blocksOf(x.lengths), blocksOf(g.lengths)];
  const dropCommon = (end: 0 | -1): number => {
    const [a, b] = [from.at(end), to.at(end)];
    if (a === undefined || b === undefined || [NOW, MOST].some((point) => sizeAt(point, a) !== sizeAt(point, b)))
      return 1;
    g.require(`block ${end} of ${from.length}`, (run) => sizeAt(run, a) === sizeAt(run, b));
    for (const blocks of [from, to]) blocks.splice(end, 1);
    return sizeAt(MOST, a) * dropCommon(end);
  };
  const [outer, inner] = [dropCommon(0), dropCommon(-1)];
  if (from.length === 0) return g.reshape(x.value, g.capacity);
  const lastBlocks = [from[from.length - 1], to[to.length - 1]];
  const row = commonDivisor(lastBlocks[0].unit, lastBlocks[1].unit);
  for (const block of lastBlocks) block.unit /= row;
  const rows = capacityOf(from);
  const moved = g.take(g.reshape(x.value, [outer, rows, row * inner]), 1, rows, (run) => {
    const [sources, positions] = [realOffsets(run, from), new Int32Array(rows)];
    for (const [i, target] of realOffsets(run, to).entries()) positions[target] = sources[i];
    return positions;
  });
  return g.reshape(moved, g.capacity);
};
