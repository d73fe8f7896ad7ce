import type { GraphValue } from "../../../graph/index.ts";
import { range } from "../../../ops/index.ts";
import { decodeBlocks } from "../../../ops/packed/blocks.kernel.ts";
import type { Field, Formula } from "../../../ops/packed/fields.ts";
import { formulaOf } from "../../../ops/packed/formats.ts";
import { formatOf, type Grouping, groupingOf, packedBlocks } from "../../../ops/packed/rules.ts";
import { type DType, dtypeInfo, elementCount, zeros } from "../../../tensor/index.ts";
import { type Composer, dtypeOf, type Size } from "../../composer.ts";
import { derived } from "../../derived.ts";
import type { Expansion, Expansions } from "../../expansion.ts";
import { scalarOf } from "../../match.ts";

/** Backends that hold integers in floats are exact up to this many bits. */
const MOST_NARROW_BITS = 24;

const workingDType = ({ width }: Grouping, wordBits: number): DType =>
  Math.max(width, wordBits) > MOST_NARROW_BITS ? "int64" : "int32";

const ceilDivide = (g: Composer, size: Size, divisor: number): Size =>
  g.combine("Div", g.combine("Add", size, divisor - 1), divisor);

/** Reads the fields of `from` bits along the last axis of `x` as `count` fields of `to` bits. */
function regrouped(g: Composer, x: GraphValue, from: number, to: number, count: Size): GraphValue {
  if (from === to) return x;
  const starts = g.times(g.iota(count), to);
  const [first, shifts] = [g.over(starts, from), g.math("Mod", starts, from)];
  const spanned = Math.max(...range(from).map((i) => Math.ceil((((i * to) % from) + to) / from)));
  const padded = g.pad(x, -1, 0, spanned);
  const byShift = (valueAt: (shift: number) => bigint): GraphValue =>
    g.gather(g.tensor(dtypeOf(x), [from], range(from).map(valueAt)), shifts);
  const parts = range(spanned).map((k) => {
    // Source `k` of a field loses the bits below the field's start and those past its end, and then moves into place.
    const place = (shift: number): number => Math.max(k * from - shift, 0);
    const source = g.gather(padded, g.plus(first, k), -1);
    const lowered =
      k === 0
        ? g.over(
            source,
            byShift((shift) => 1n << BigInt(shift)),
          )
        : source;
    const kept = g.math(
      "BitwiseAnd",
      lowered,
      byShift((shift) => (1n << BigInt(Math.max(to - place(shift), 0))) - 1n),
    );
    return k === 0
      ? kept
      : g.times(
          kept,
          byShift((shift) => 1n << BigInt(Math.min(place(shift), to - 1))),
        );
  });
  return parts.reduce((sum, part) => g.plus(sum, part));
}

const pack: Expansion = (g, [x], { attributes, outputs: [y] }) => {
  const [axis, grouping, wordBits] = [attributes.int("axis"), groupingOf(attributes), dtypeInfo[dtypeOf(y)].bits];
  const { radix, size, width } = grouping;
  const digits = g.cast(g.moveAxis(x, axis, -1), workingDType(grouping, wordBits));
  const count = ceilDivide(g, g.size(x, axis), size);
  const whole = g.pad(digits, -1, 0, g.combine("Sub", g.product([count, size]), g.size(x, axis)));
  const groups = range(size)
    .map((digit) => g.gather(whole, g.plus(g.times(g.iota(count), size), digit), -1))
    .reduceRight((higher, digit) => g.plus(g.times(higher, radix), digit));
  const words = regrouped(g, groups, width, wordBits, ceilDivide(g, g.product([count, width]), wordBits));
  return g.moveAxis(g.cast(words, dtypeOf(y)), -1, axis);
};

const unpack: Expansion = (g, [x, given], { attributes }) => {
  const [axis, grouping, wordBits] = [attributes.int("axis"), groupingOf(attributes), dtypeInfo[dtypeOf(x)].bits];
  const { radix, size, width } = grouping;
  const dtype = workingDType(grouping, wordBits);
  const count = scalarOf(given) ?? g.reshape(given, [1]);
  const groups = regrouped(g, g.cast(g.moveAxis(x, axis, -1), dtype), wordBits, width, ceilDivide(g, count, size));
  if (size === 1) return g.moveAxis(g.cast(groups, "uint8"), -1, axis);
  const positions = g.iota(count);
  const powers = g.tensor(
    dtype,
    [size],
    range(size).map((digit) => BigInt(radix) ** BigInt(digit)),
  );
  const shifted = g.over(
    g.gather(groups, g.over(positions, size), -1),
    g.gather(powers, g.math("Mod", positions, size)),
  );
  return g.moveAxis(g.cast(g.math("Mod", shifted, radix), "uint8"), -1, axis);
};

/** A field's value for each element of each block. `pairs` holds each byte of a block, with the next one above it. */
function fieldValues(
  g: Composer,
  pairs: GraphValue,
  elements: number,
  { span, pieces, laneOf, lanes, table }: Field,
): GraphValue {
  const perElement = (at: (element: number) => number): GraphValue =>
    g.tensor("int32", [elements], range(elements).map(at));
  const code = pieces.reduceRight(
    (higher: GraphValue, [width, bitOf]) => {
      const start = (element: number): number => bitOf(Math.floor(element / span));
      const shifted = g.over(
        g.gather(
          pairs,
          perElement((i) => start(i) >> 3),
          1,
        ),
        perElement((i) => 1 << (start(i) & 7)),
      );
      return g.plus(g.times(higher, 2 ** width), g.math("Mod", shifted, 2 ** width));
    },
    g.scalar("int32", 0),
  );
  const values = g.constant({ dtype: "float32", dims: [table.length], data: table });
  return g.gather(values, lanes === 1 ? code : g.plus(g.times(code, lanes), perElement(laneOf)));
}

const dequantizePacked: Expansion = (g, [x], { attributes, outputs: [y] }) => {
  const [dims, format] = [attributes.ints("shape"), formatOf(attributes)];
  const [elements, bytes] = packedBlocks[format];
  const stored = x.constant;
  if (stored?.isReadable) {
    const decoded = derived(`${format} ${dims}`, [stored], () =>
      decodeBlocks(format, stored.bytes, zeros("float32", dims)),
    );
    return g.cast(g.constant(decoded), dtypeOf(y));
  }
  const blocks = g.cast(g.reshape(x, [elementCount(dims) / elements, bytes]), "int32");
  const pairs = g.plus(blocks, g.times(g.pad(g.slice(blocks, 1, 1), 1, 0, 1), 256));
  const computed = (formula: Formula): GraphValue =>
    "op" in formula
      ? formula.operands.map(computed).reduce((a, b) => g.math(formula.op, a, b))
      : fieldValues(g, pairs, elements, formula);
  return g.cast(g.reshape(computed(formulaOf(format)), dims), dtypeOf(y));
};

export const expansions: Expansions = { Pack: pack, Unpack: unpack, DequantizePacked: dequantizePacked };
