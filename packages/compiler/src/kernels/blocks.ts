import { range } from "@sardonyx/core/kit";
import {
  and,
  constant,
  convert,
  dotBytes,
  dotPairs,
  dotSignedBytes,
  halfDotBytes,
  loadVector,
  mul,
  multiplyAdd,
  type Name,
  reinterpret,
  shiftRight,
  type Vector,
  type VectorType,
} from "../ir/index.ts";
import { viewsIn } from "../program/expression.ts";
import { elementBytes } from "../program/region.ts";
import { type BlocksStep, operandViews } from "../program/steps.ts";
import type { View } from "../program/view.ts";
import { LANE_BYTES, type Target, VECTORS_IN_A_PANEL } from "../target.ts";
import { stripsOf } from "../tiling/strips.ts";
import { loadSite, storeSite } from "./access.ts";
import { defineKernel, type Emitter, floats, ints, type Kernel } from "./emitter.ts";
import { finish } from "./evaluate.ts";
import { isWorthPrefetching, prefetchPast } from "./prefetch.ts";
import { movedSite, type Site, scalarSite, sitesAlong } from "./sites.ts";
import { pointerViews } from "./walker.ts";

const [ROWS, PANELS, COLUMNS, BLOCKS, WORDS, CODES] = range(6);
/** A block of 32 codes of 4 bits is written out whole. */
const WORDS_AT_ONCE = 4;

/** Beside its totals and sums, a tile holds a word and its codes for each vector, and these. */
const OTHER_REGISTERS = 3;
/** A taller tile gains little, and leaves more rows over at the edge. */
const MOST_HEIGHT = 4;
/** Far enough ahead to hide the wait for main memory. */
const PREFETCH_BYTES = 4096;

type Sum = Name<VectorType>;

interface Products {
  readonly type: VectorType;
  /** Adds to the sums of each row the products of one word of each vector of columns. */
  add(sums: readonly (readonly Sum[])[], words: readonly Vector[], at: Site): void;
  /** What a sum stands for, at the end of its block. */
  finish(sum: Sum, step: Vector): Vector;
}

const shiftedDown = (word: Vector, bits: number): Vector =>
  reinterpret(shiftRight(reinterpret(word, "uint32[]"), bits), "int32[]");

const inRow = (site: Site, row: number): Site => movedSite(site, [[ROWS, row]]);

/** A code is masked where it lies in its half of the word. The left operand has been scaled down to make up for that. */
function floatProducts(emit: Emitter, { left, bits }: BlocksStep): Products {
  const { code } = emit;
  const masks = range(16 / bits).map((place) => code.let(ints((2 ** bits - 1) << (place * bits))));
  return {
    type: "float32[]",
    finish: (sum) => sum,
    add([sums], words, at) {
      for (const half of range(2)) {
        const halves = words.map((word) => (half === 0 ? word : code.let(shiftedDown(word, 16))));
        for (const [place, mask] of masks.entries()) {
          const factor = code.let(loadSite(emit, left, movedSite(at, [[CODES, half * masks.length + place]])));
          for (const [i, sum] of sums.entries())
            code.set(sum, multiplyAdd(convert(and(halves[i], mask), "float32[]"), factor, sum));
        }
      }
    },
  };
}

/** The low halves of a word's bytes meet one word of the left operand, and the high halves the next. */
function byteProducts({ code, walker }: Emitter, { left, words }: BlocksStep, { byteProduct }: Target): Products {
  // Sixteen products of a code and a byte fit an int16, which spares a multiplication for every four.
  const isHalved = byteProduct === "saturating" && (words.dims[WORDS] as number) <= WORDS_AT_ONCE;
  // The codes are the same with a sign and without.
  const dot = isHalved ? halfDotBytes : byteProduct === "signed" ? dotSignedBytes : dotBytes;
  const mask = code.let(ints(0x0f0f0f0f));
  return {
    type: "int32[]",
    finish: (sum, step) => mul(convert(isHalved ? dotPairs(sum, ints(0x10001), ints(0)) : sum, "float32[]"), step),
    add(sums, packed, at) {
      for (const half of range(2)) {
        const codes = packed.map((word) => code.let(and(half === 0 ? word : shiftedDown(word, 4), mask)));
        for (const [row, line] of sums.entries()) {
          const address = walker.address(left, [...inRow(at, row).position, [CODES, half * LANE_BYTES]]);
          const factors = code.let(loadVector("int32[]", { address, stored: "int32", stride: 0, count: 1 }));
          for (const [i, sum] of line.entries()) code.set(sum, dot(codes[i], factors, sum));
        }
      }
    },
  };
}

const isInBytes = ({ left }: BlocksStep): boolean => left.region.dtype === "int8";

function writeTile(emit: Emitter, step: BlocksStep, target: Target, height: number): void {
  const { code, walker, lanes } = emit;
  const { output, words, scales, zeros, moments, bits } = step;
  const products = (isInBytes(step) ? byteProducts : floatProducts)(emit, step, target);
  const middle = 2 ** (bits - 1);
  const columns = output.dims[COLUMNS] as number;
  const sites = sitesAlong(COLUMNS, 0, columns, lanes);
  const startAll = (type: VectorType): Sum[][] => range(height).map(() => sites.map(() => code.let(constant(type, 0))));
  const totals = startAll("float32[]");
  const loadAll = (view: View, at: Site = scalarSite): Vector[] => {
    // All of a weight's views reach the same block together.
    const width = elementBytes(view.region.dtype);
    const ahead =
      (PREFETCH_BYTES * (view.strides[BLOCKS] as number) * width) / ((words.strides[BLOCKS] as number) * LANE_BYTES);
    if (isWorthPrefetching(target, words))
      prefetchPast(emit, walker.address(view, at.position), columns * width, Math.ceil(ahead));
    return sites.map((site) => loadSite(emit, view, movedSite(site, at.position)));
  };
  walker.loop(BLOCKS, words.dims[BLOCKS], 1, () => {
    const sums = startAll(products.type);
    walker.chunks({ axis: WORDS, size: words.dims[WORDS] }, WORDS_AT_ONCE, (start, length) => {
      for (const at of range(length, start).map((word) => movedSite(scalarSite, [[WORDS, word]])))
        products.add(
          sums,
          loadAll(words, at).map((word) => code.let(word)),
          at,
        );
    });
    const factors = loadAll(scales).map((scale) => code.let(scale));
    const offsets =
      zeros && loadAll(zeros).map((zero) => code.let(multiplyAdd(zero, floats(-(2 ** (bits - 32))), floats(-middle))));
    for (const [row, line] of totals.entries()) {
      const moment = (which: number): Vector =>
        loadSite(emit, moments, movedSite(inRow(scalarSite, row), [[WORDS, which]]));
      const blockSum = code.let(moment(0));
      for (const [i, total] of line.entries()) {
        const centred = multiplyAdd(
          offsets?.[i] ?? floats(-middle),
          blockSum,
          products.finish(sums[row][i], moment(1)),
        );
        code.set(total, multiplyAdd(centred, factors[i], total));
      }
    }
  });
  // The scales are kept for codes at the top of a word.
  for (const [row, line] of totals.entries()) {
    for (const [i, site] of sites.map((each) => inRow(each, row)).entries())
      storeSite(emit, output, site, finish(emit, step.value, site, code.let(mul(line[i], floats(2 ** (32 - bits))))));
  }
}

export function blocksKernel(target: Target, step: BlocksStep): Kernel {
  const { lanes, vectorRegisters } = target;
  const { dims } = step.output;
  const pointers = pointerViews([step.output, ...operandViews(step), ...viewsIn(step.value)]);
  const forARow = 2 * VECTORS_IN_A_PANEL;
  const mostHeight = isInBytes(step)
    ? Math.min(Math.floor((vectorRegisters - OTHER_REGISTERS) / forARow) - 1, MOST_HEIGHT)
    : 1;
  // A panel stays in the cache for every row.
  return defineKernel("panels", pointers, lanes, ({ code, walker }) =>
    walker.loop(PANELS, dims[PANELS], 1, () => {
      for (const { start, height, count } of stripsOf(dims[ROWS], mostHeight)) {
        const { routine } = defineKernel("panel", pointers, lanes, (emit) => writeTile(emit, step, target, height));
        walker.loop(ROWS, count, height, () => code.call(routine, walker.pointersAt([[ROWS, start]])));
      }
    }),
  );
}
