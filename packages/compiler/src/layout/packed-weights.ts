import { type Constant, elementCount, type Node, type NumberArray, type TypedArray } from "@sardonyx/core/kit";
import { apply, cast, type Expression, load, result } from "../program/expression.ts";
import { broadcast, insertAxes, pick, type View } from "../program/view.ts";
import { dimsOf, type Layout, type Translations } from "./layout.ts";

// The weights of MatMulNBits stay packed. Each run unpacks them, and bands keep that to a few panels at a time.

/** A constant of `[panels, length, panelColumns]`, whose elements `reader` gives by column and position. */
function inPanels(
  layout: Layout,
  dtype: "int32" | "float32",
  [columns, length]: readonly number[],
  source: Constant,
  recipe: string,
  reader: () => (column: number, position: number) => number,
): View {
  const { panelColumns } = layout;
  const write = (target: TypedArray): void => {
    const read = reader();
    for (let column = 0; column < columns; column++) {
      const first = (column - (column % panelColumns)) * length + (column % panelColumns);
      for (let i = 0; i < length; i++) (target as NumberArray)[first + i * panelColumns] = read(column, i);
    }
  };
  const dims = [Math.ceil(columns / panelColumns), length, panelColumns];
  return layout.derive(dtype, dims, { source, recipe: `${recipe} ${dims}`, write });
}

/** Gives `[panels, blocks, words in a block, codes in a word, panelColumns]`. */
function unpack(layout: Layout, { inputs, attributes }: Node): View {
  const { panelColumns } = layout;
  const [depth, columns, bits, blockSize] = ["K", "N", "bits", "block_size"].map((name) => attributes.int(name));
  const [packed, scales, zeros] = inputs.slice(1).map((value) => value?.constant) as [Constant, Constant, Constant?];
  const [blocks, codes] = [Math.ceil(depth / blockSize), 32 / bits];
  const dims = [Math.ceil(columns / panelColumns), blocks, blockSize / codes, codes, panelColumns];
  const wordCount = blocks * dims[2];
  // A code is moved to the top of its word, where it reads as a signed multiple of `unit` if its top bit is flipped.
  const [unit, middle] = [2 ** (32 - bits), 2 ** (bits - 1)];
  const topBits = (middle * (2 ** 32 - 1)) / (2 ** bits - 1);
  const words = inPanels(layout, "int32", [columns, wordCount], packed, `codes of ${bits}`, () => {
    const { buffer, byteOffset, byteLength } = packed.bytes;
    const stored = new DataView(buffer, byteOffset, byteLength);
    return (column, i) => stored.getInt32(4 * (column * wordCount + i), true) ^ topBits;
  });
  const perBlock = (
    source: Constant,
    recipe: string,
    of: (data: NumberArray, column: number, i: number) => number,
  ): Expression => {
    const view = inPanels(layout, "float32", [columns, blocks], source, `${recipe} of ${bits}`, () => {
      const data = source.peek().data as NumberArray;
      return (column, i) => of(data, column, i);
    });
    return load(insertAxes(view, 2, dims.slice(2, 4)));
  };
  const zeroAt = (data: NumberArray, column: number, i: number): number =>
    zeros?.dtype === "uint8"
      ? (data[column * (data.length / columns) + ((i * bits) >> 3)] >> ((i * bits) & 7)) & (2 ** bits - 1)
      : data[column * blocks + i];

  const shifts = Array.from({ length: codes }, (_, code) => (unit / 2 ** (code * bits)) | 0);
  const moved = apply(
    "Mul",
    load({ ...words, dims, strides: [wordCount, dims[2], 1, 0].map((each) => each * panelColumns).concat(1) }),
    load(broadcast(layout.table("int32", [codes, 1], shifts), dims)),
  );
  const code = cast(apply("And", moved, -unit), "float32");
  const centred = zeros
    ? apply(
        "Sub",
        code,
        perBlock(zeros, "zeros", (...at) => (zeroAt(...at) - middle) * unit),
      )
    : code;
  const scale = perBlock(scales, "scales", (data, column, i) => data[column * blocks + i] / unit);
  return layout.write(layout.allocate("float32", dims), apply("Mul", centred, scale));
}

function matMulNBits(layout: Layout, node: Node): View {
  const { panelColumns } = layout;
  const left = layout.view(node.inputs[0]);
  const dims = dimsOf(node.outputs[0]);
  const output = layout.allocate("float32", dims);
  if (elementCount(dims) === 0) return output;
  const weights = pick(unpack(layout, node), 4, 0);
  const panels = {
    ...weights,
    dims: [weights.dims[0], node.attributes.int("K")],
    strides: [weights.strides[0], panelColumns],
  };
  const bias = node.inputs[5];
  const sum = result("float32");
  layout.add({
    kind: "product",
    output,
    left,
    right: insertAxes(panels, 0, dims.slice(0, -1)),
    panelColumns,
    value: bias === undefined ? sum : apply("Add", sum, layout.term(bias, dims)),
  });
  return output;
}

export const translations: Translations = { "com.microsoft.MatMulNBits": matMulNBits };
