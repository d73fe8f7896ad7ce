import { range } from "@sardonyx/core/kit";
import {
  add,
  and,
  constant,
  convert,
  dotBytes,
  loadVector,
  mul,
  multiplyAdd,
  type Name,
  reinterpret,
  shiftRight,
  type Vector,
  type VectorType,
  xor,
} from "../ir/index.ts";
import { viewsIn } from "../program/expression.ts";
import { type BlocksStep, operandViews } from "../program/steps.ts";
import type { View } from "../program/view.ts";
import { LANE_BYTES, type Target } from "../target.ts";
import { loadSite, storeSite } from "./access.ts";
import { defineKernel, type Emitter, floats, ints, type Kernel } from "./emitter.ts";
import { finish } from "./evaluate.ts";
import { movedSite, type Site, scalarSite, sitesAlong } from "./sites.ts";
import { pointerViews } from "./walker.ts";

const [ROWS, PANELS, COLUMNS, BLOCKS, WORDS, CODES] = range(6);
/** A block of 32 codes of 4 bits is written out whole. */
const WORDS_AT_ONCE = 4;

type Sum = Name<VectorType>;
/** Adds to each sum the products of one word of its columns, which holds codes without a sign. */
type AddWord = (sums: readonly Sum[], words: readonly Vector[], at: Site) => void;

/** The word that has `code` in the place of each of its codes. */
const inEveryCode = (code: number, bits: number): number => ((code * (2 ** 32 - 1)) / (2 ** bits - 1)) | 0;

const shiftedDown = (word: Vector, bits: number): Vector =>
  reinterpret(shiftRight(reinterpret(word, "uint32[]"), bits), "int32[]");

/** A code is masked where it lies in its half of the word. The left operand has been scaled down to make up for that. */
function floatProducts(emit: Emitter, { left, bits }: BlocksStep): AddWord {
  const { code } = emit;
  const masks = range(16 / bits).map((place) => code.let(ints((2 ** bits - 1) << (place * bits))));
  return (sums, words, at) => {
    for (const half of range(2)) {
      const halves = words.map((word) => (half === 0 ? word : code.let(shiftedDown(word, 16))));
      for (const [place, mask] of masks.entries()) {
        const factor = code.let(loadSite(emit, left, movedSite(at, [[CODES, half * masks.length + place]])));
        for (const [i, sum] of sums.entries())
          code.set(sum, multiplyAdd(convert(and(halves[i], mask), "float32[]"), factor, sum));
      }
    }
  };
}

/** The low halves of a word's bytes meet one word of the left operand, and the high halves the next. */
function byteProducts({ code, walker }: Emitter, { left }: BlocksStep): AddWord {
  const mask = code.let(ints(inEveryCode(0xf, 8)));
  return (sums, words, at) => {
    for (const half of range(2)) {
      const address = walker.address(left, [...at.position, [CODES, half * LANE_BYTES]]);
      const factors = code.let(loadVector("int32[]", { address, stored: "int32", stride: 0, count: 1 }));
      for (const [i, sum] of sums.entries())
        code.set(sum, dotBytes(and(half === 0 ? words[i] : shiftedDown(words[i], 4), mask), factors, sum));
    }
  };
}

function writePanel(emit: Emitter, step: BlocksStep): void {
  const { code, walker, lanes } = emit;
  const { output, words, scales, zeros, moments, bits } = step;
  const isBytes = step.left.region.dtype === "int8";
  const addWord = (isBytes ? byteProducts : floatProducts)(emit, step);
  const middle = 2 ** (bits - 1);
  const signs = code.let(ints(inEveryCode(middle, bits)));
  const sites = sitesAlong(COLUMNS, 0, output.dims[COLUMNS] as number, lanes);
  const totals = sites.map(() => code.let(floats(0)));
  const loadAll = (view: View, at: Site = scalarSite): Vector[] =>
    sites.map((site) => loadSite(emit, view, movedSite(site, at.position)));
  walker.loop(BLOCKS, words.dims[BLOCKS], 1, () => {
    const sums = sites.map((): Sum => code.let(constant(isBytes ? "int32[]" : "float32[]", 0)));
    walker.chunks({ axis: WORDS, size: words.dims[WORDS] }, WORDS_AT_ONCE, (start, length) => {
      for (const at of range(length, start).map((word) => movedSite(scalarSite, [[WORDS, word]]))) {
        const unsigned = loadAll(words, at).map((word) => code.let(xor(word, signs)));
        addWord(sums, unsigned, at);
      }
    });
    const moment = (which: number): Vector => loadSite(emit, moments, movedSite(scalarSite, [[WORDS, which]]));
    const [blockSum, factors, zeroCodes] = [code.let(moment(0)), loadAll(scales), zeros && loadAll(zeros)];
    for (const [i, total] of totals.entries()) {
      const sum = isBytes ? mul(convert(sums[i], "float32[]"), moment(1)) : sums[i];
      const offset = zeroCodes ? add(mul(zeroCodes[i], floats(-(2 ** (bits - 32)))), floats(-middle)) : floats(-middle);
      code.set(total, multiplyAdd(multiplyAdd(offset, blockSum, sum), factors[i], total));
    }
  });
  // The scales are kept for codes at the top of a word.
  for (const [i, site] of sites.entries())
    storeSite(emit, output, site, finish(emit, step.value, site, code.let(mul(totals[i], floats(2 ** (32 - bits))))));
}

export function blocksKernel({ lanes }: Target, step: BlocksStep): Kernel {
  const { dims } = step.output;
  const pointers = pointerViews([step.output, ...operandViews(step), ...viewsIn(step.value)]);
  const { routine } = defineKernel("panel", pointers, lanes, (emit) => writePanel(emit, step));
  // A panel stays in the cache for every row.
  return defineKernel("panels", pointers, lanes, ({ code, walker }) =>
    walker.loop(PANELS, dims[PANELS], 1, () =>
      walker.loop(ROWS, dims[ROWS], 1, () => code.call(routine, walker.pointersAt([]))),
    ),
  );
}
