import type { Constant, Node, NumberArray, TypedArray } from "@sardonyx/core/kit";
import { range } from "@sardonyx/core/kit";
import { apply, cast, type Expression, literal, load, reduce, result } from "../program/expression.ts";
import { broadcast, insertAxes, permute, pick, slice, splitAxis, type View, viewKey } from "../program/view.ts";
import type { Size } from "../sizes/size.ts";
import { countOf, minus, oneIfAtLeast, roundUp } from "../sizes/size.ts";
import { pad } from "./arrange.ts";
import type { Layout, Translations } from "./layout.ts";

// The weights of MatMulNBits stay packed. Bytes, and a few rows of floats, multiply them as they are. For more floats,
// each run unpacks them, and bands keep that to a few panels at a time.

/** Writes the `length` elements of one column to `target`, from `first` on and `step` apart. */
type WriteColumn = (target: NumberArray, first: number, step: number, column: number) => void;

/** A constant of `[panels, length, panelColumns]`. One that `isPlain` only moves the source's words. */
function inPanels(
  layout: Layout,
  dtype: "int32" | "float32" | "bfloat16",
  [columns, length]: readonly number[],
  source: Constant,
  recipe: string,
  writer: () => WriteColumn,
  isPlain = false,
): View {
  const { panelColumns } = layout;
  const write = (target: TypedArray): void => {
    const writeColumn = writer();
    for (let column = 0; column < columns; column++)
      writeColumn(
        target as NumberArray,
        (column - (column % panelColumns)) * length + (column % panelColumns),
        panelColumns,
        column,
      );
  };
  const dims = [Math.ceil(columns / panelColumns), length, panelColumns];
  const from = { offset: 0, dims: [columns, length], strides: [length, 1] };
  const panels = { from, columnAxis: 0, panelColumns, strides: [length * panelColumns, 1, panelColumns] };
  return layout.derive(dtype, dims, { source, recipe: `${recipe} ${dims}`, write, ...(isPlain && { panels }) });
}

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

function bitsOfFloat(value: number): number {
  float[0] = value;
  return floatBits[0];
}

/** A scale is still a normal number when it has been divided by its unit, unless it is under this. */
const LEAST_SCALE = 2 ** -96;

/** Scales of weights that were trained as bfloat16 often are such too, and a token then reads a tenth less memory. */
function fitsBfloat16(scales: Constant): boolean {
  const data = scales.peek().data as Float32Array;
  for (let i = 0; i < data.length; i++)
    if ((bitsOfFloat(data[i]) & 0xffff) !== 0 || (data[i] !== 0 && Math.abs(data[i]) < LEAST_SCALE)) return false;
  return true;
}

/** A node's weights. Each view is `[panels, blocks, words in a block, panelColumns]`. */
interface Blocks {
  readonly bits: number;
  readonly words: View;
  readonly scales: View;
  readonly zeros: View | undefined;
}

function blocksOf(layout: Layout, { inputs, attributes }: Node): Blocks {
  const [depth, columns, bits, blockSize] = ["K", "N", "bits", "block_size"].map((name) => attributes.int(name));
  const [packed, scales, zeros] = inputs.slice(1).map((value) => value?.constant) as [Constant, Constant, Constant?];
  const [blocks, codes] = [Math.ceil(depth / blockSize), 32 / bits];
  const wordsInABlock = blockSize / codes;
  const wordCount = blocks * wordsInABlock;
  // A code is moved to the top of its word, where it reads as a signed multiple of `unit` if its top bit is flipped.
  const [unit, middle] = [2 ** (32 - bits), 2 ** (bits - 1)];
  const words = inPanels(
    layout,
    "int32",
    [columns, wordCount],
    packed,
    `codes of ${bits}`,
    () => {
      const { buffer, byteOffset, byteLength } = packed.bytes;
      const stored = new DataView(buffer, byteOffset, byteLength);
      return (target, first, step, column) => {
        for (let i = 0; i < wordCount; i++)
          target[first + i * step] = stored.getInt32(4 * (column * wordCount + i), true);
      };
    },
    true,
  );
  const perBlock = (
    source: Constant,
    recipe: string,
    of: (data: NumberArray, column: number, i: number) => number,
    isShort = false,
  ): View => {
    const view = inPanels(
      layout,
      isShort ? "bfloat16" : "float32",
      [columns, blocks],
      source,
      `${recipe} of ${bits}`,
      () => {
        const data = source.peek().data as NumberArray;
        return (target, first, step, column) => {
          for (let i = 0; i < blocks; i++)
            target[first + i * step] = isShort ? bitsOfFloat(of(data, column, i)) >>> 16 : of(data, column, i);
        };
      },
    );
    return insertAxes(view, 2, [wordsInABlock]);
  };
  const zeroAt = (data: NumberArray, column: number, i: number): number =>
    zeros?.dtype === "uint8"
      ? (data[column * (data.length / columns) + ((i * bits) >> 3)] >> ((i * bits) & 7)) & (2 ** bits - 1)
      : data[column * blocks + i];

  return {
    bits,
    words: splitAxis(words, 1, [blocks, wordsInABlock]),
    zeros: zeros && perBlock(zeros, "zeros", (...at) => (zeroAt(...at) - middle) * unit),
    scales: perBlock(scales, "scales", (data, column, i) => data[column * blocks + i] / unit, fitsBfloat16(scales)),
  };
}

/** Gives `[panels, blocks, words in a block, codes in a word, panelColumns]`. */
function unpack(layout: Layout, { bits, words, scales, zeros }: Blocks): View {
  const [codes, unit] = [32 / bits, 2 ** (32 - bits)];
  const forEachCode = (view: View): Expression => load(insertAxes(view, 3, [codes]));
  const dims = words.dims.toSpliced(3, 0, codes);
  const shifts = Array.from({ length: codes }, (_, code) => (unit / 2 ** (code * bits)) | 0);
  const moved = apply("Mul", forEachCode(words), load(broadcast(layout.table("int32", [codes, 1], shifts), dims)));
  const code = cast(apply("Xor", apply("And", moved, -unit), -(2 ** 31)), "float32");
  const centred = zeros ? apply("Sub", code, forEachCode(zeros)) : code;
  return layout.write(layout.allocate("float32", dims), apply("Mul", centred, cast(forEachCode(scales), "float32")));
}

function multiplyUnpacked(layout: Layout, output: View, left: View, blocks: Blocks): void {
  const { panelColumns } = layout;
  const weights = unpack(layout, blocks);
  const panels = { ...weights, dims: [weights.dims[0], left.dims[1]], strides: [weights.strides[0], panelColumns] };
  const right = insertAxes(panels, 0, output.dims.slice(0, 1));
  layout.add({ kind: "product", output, left, right, panelColumns, value: result("float32") });
}

/** The largest size of an int8 that has a negative too. */
const MOST_BYTE = 127;

/** The left operand of a `blocks` step, as `[rows, blocks, words, codes]`, with its moments as `[rows, blocks, 2]`. */
function prepareRows(layout: Layout, x: View, bits: number, asBytes: boolean): { left: View; moments: View } {
  const { dims } = x;
  const moments = layout.allocate("float32", [...dims.slice(0, 2), 2]);
  const [sums, steps] = range(2).map((which) => insertAxes(pick(moments, 2, which), 2, dims.slice(2)));
  const fold = (output: View, value: Expression): void => layout.add({ kind: "map", output, value, reduced: [2, 3] });
  if (!asBytes) {
    const codes = 32 / bits;
    const places = layout.table(
      "float32",
      [codes],
      range(codes).map((code) => 2 ** -((code * bits) % 16)),
    );
    fold(sums, reduce("Add", load(x)));
    return { left: layout.compute(dims, apply("Mul", load(x), load(broadcast(places, dims)))), moments };
  }
  const step = insertAxes(layout.allocate("float32", dims.slice(0, 2)), 2, dims.slice(2));
  fold(step, apply("Div", reduce("Max", apply("Abs", load(x))), MOST_BYTE));
  const rounded = layout.compute(dims, apply("Round", apply("Div", load(x), apply("QuickMax", load(step), 2 ** -126))));
  fold(sums, apply("Mul", reduce("Add", load(rounded)), load(step)));
  layout.write(permute(steps, [0, 1]), load(permute(step, [0, 1])));
  // The codes in the low halves of a word's bytes are the even ones, and their bytes go first.
  const left = layout.allocate("int8", dims);
  layout.write(splitAxis(left, 3, [2, 4]), cast(load(permute(splitAxis(rounded, 3, [4, 2]), [0, 1, 2, 4, 3])), "int8"));
  return { left, moments };
}

/** Several products often take the same rows. */
function preparedOnce(...given: Parameters<typeof prepareRows>): ReturnType<typeof prepareRows> {
  const [{ block }, x, bits, asBytes] = given;
  const keys = ["rows", "moments"].map((part) => `${part} of blocks ${bits} ${asBytes} ${viewKey(x)}`);
  const [left, moments] = keys.map((key) => block.copies.get(key));
  const prepared = left && moments ? { left, moments } : prepareRows(...given);
  block.copies.set(keys[0], prepared.left).set(keys[1], prepared.moments);
  return prepared;
}

/** `output` has room for whole panels. */
function multiplyPacked(
  layout: Layout,
  output: View,
  given: View,
  { bits, words, scales, zeros }: Blocks,
  asBytes: boolean,
): void {
  const [rows, depth] = given.dims;
  const [panels, blocks, wordsInABlock, panelColumns] = words.dims;
  const whole = [blocks, wordsInABlock, 32 / bits];
  const padded = pad(
    layout,
    given,
    [
      [0, 0],
      [0, minus(countOf(whole), depth)],
    ],
    () => literal("float32", 0),
  );
  const { left, moments } = preparedOnce(layout, splitAxis(padded, 1, whole), bits, asBytes);
  const forEachRow = (view: View): View => insertAxes(permute(view, [0, 3, 1, 2]), 0, [rows]);
  const forEachColumn = (view: View): View => insertAxes(view, 1, [panels, panelColumns]);
  layout.add({
    kind: "blocks",
    bits,
    output: splitAxis(output, 1, [panels, panelColumns]),
    left: forEachColumn(left),
    moments: forEachColumn(moments),
    words: forEachRow(words),
    scales: forEachRow(scales),
    zeros: zeros && forEachRow(zeros),
    value: result("float32"),
  });
}

/** From this many rows of floats on, it pays to unpack the weights once for all of them. */
const LEAST_ROWS_TO_UNPACK = 4;
/** MatMulNBits may round its input to int8 at this level. */
const INT8_ACCURACY = 4;

function matMulNBits(layout: Layout, node: Node): View {
  const { inputs, attributes } = node;
  const [depth, columns] = [attributes.int("K"), attributes.int("N")];
  const given = layout.view(inputs[0]);
  const dims = given.dims.with(-1, columns);
  const rows = countOf(dims.slice(0, -1));
  const left = layout.reshape(layout.fit(given, given.dims.with(-1, depth)), [rows, depth]);
  if (dims.includes(0)) return layout.allocate("float32", dims);
  const blocks = blocksOf(layout, node);
  const asBytes =
    layout.options.target.byteProduct !== "none" &&
    blocks.bits === 4 &&
    attributes.int("accuracy_level", 0) === INT8_ACCURACY;
  const areMany = asBytes ? 0 : oneIfAtLeast(rows, LEAST_ROWS_TO_UNPACK);
  const room = layout.allocate("float32", [rows, areMany === 1 ? columns : roundUp(columns, layout.panelColumns)]);
  const sums = slice(room, 1, 0, columns);
  const when = (count: Size, write: () => void): void =>
    count === 1 ? write() : count === 0 ? undefined : layout.repeat({ count }, write);
  when(areMany, () => multiplyUnpacked(layout, sums, left, blocks));
  when(minus(1, areMany), () => multiplyPacked(layout, room, left, blocks, asBytes));
  const output = splitAxis(sums, 0, dims.slice(0, -1));
  return inputs[5] === undefined
    ? output
    : layout.compute(dims, apply("Add", load(output), layout.term(inputs[5], dims)));
}

export const translations: Translations = { "com.microsoft.MatMulNBits": matMulNBits };
