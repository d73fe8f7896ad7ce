import type { GraphValue } from "../../../graph/index.ts";
import { range } from "../../../ops/index.ts";
import type { Constant, Tensor } from "../../../tensor/index.ts";
import { dtypeOf, fixedDim, need, rankOf } from "../../composer.ts";
import { derived } from "../../derived.ts";
import { type Expansion, type Expansions, inFloat32 } from "../../expansion.ts";
import { fromStart } from "../../match.ts";

/** The first `count` codes of each of `rows` rows, which are packed low bits first, as the columns of a matrix. */
function unpackColumns({ bytes }: Constant, bits: number, rows: number, count: number): Tensor {
  const data = new Uint8Array(count * rows);
  const [rowBytes, mask] = [bytes.length / rows, (1 << bits) - 1];
  for (let row = 0; row < rows; row++) {
    for (let i = 0, bit = 0; i < count; i++, bit += bits) {
      data[i * rows + row] = (bytes[row * rowBytes + (bit >>> 3)] >> (bit & 7)) & mask;
    }
  }
  return { dtype: "uint8", dims: [count, rows], data };
}

function storedOf({ constant }: GraphValue): Constant {
  return need(constant?.isReadable === true && constant);
}

/** A MatMul with weights that are dequantized in blocks. They take a byte each, whatever their bits. */
const matMulNBits: Expansion = (g, [x, packed, scales, zeros, groups, bias], { attributes }) => {
  const [depth, columns, bits, blockSize] = ["K", "N", "bits", "block_size"].map((name) => attributes.int(name));
  need(groups === undefined && !attributes.flag("weight_prepacked") && 8 % bits === 0);
  const blocks = Math.ceil(depth / blockSize);
  const unpacked = (value: GraphValue, count: number): GraphValue => {
    const source = storedOf(value);
    return g.constant(
      derived(`unpack ${[bits, columns, count]}`, [source], () => unpackColumns(source, bits, columns, count)),
    );
  };
  const byBlock = (value: GraphValue): GraphValue => g.transpose(g.reshape(value, [columns, blocks]), [1, 0]);
  const dequantized = (zero: GraphValue | undefined): GraphValue =>
    g.op("DequantizeLinear", [unpacked(packed, depth), byBlock(scales), zero], { axis: 0, block_size: blockSize });
  if (zeros !== undefined && zeros.dtype !== "uint8") {
    const offsets = g.gather(byBlock(g.times(g.reshapeLike(zeros, scales), scales)), g.over(g.iota(depth), blockSize));
    return g.plus(g.matMul(x, g.minus(dequantized(undefined), offsets)), bias);
  }
  const zero = zeros ? unpacked(zeros, blocks) : g.expand(g.scalar("uint8", 2 ** (bits - 1)), [blocks, columns]);
  return g.plus(g.matMul(x, dequantized(zero)), bias);
};

/** Rows of a table that is quantized along its last axis. Only the rows that are asked for are unpacked. */
const gatherBlockQuantized: Expansion = (g, [table, given, scales, zeros], { attributes }) => {
  const [rank, bits, dtype] = [rankOf(table), attributes.int("bits"), dtypeOf(scales)];
  const axes = ["gather_axis", "quantize_axis"].map((name) => fromStart(attributes.int(name), rank));
  need(rank === 2 && axes[0] === 0 && axes[1] === 1 && fixedDim(scales, 0) === fixedDim(table, 0));
  const [size, perByte] = [fixedDim(table, 0), table.dtype === "uint8" ? 8 / bits : 1];
  const isInside = g.math("And", g.math("GreaterOrEqual", given, -size), g.math("Less", given, size));
  const indices = g.where(isInside, given, 0);
  const codesOf = (value: GraphValue): GraphValue => {
    if (value.dtype !== "uint8") {
      const source = storedOf(value);
      const asBytes = derived("as bytes", [source], () => ({
        ...source.peek(),
        dtype: value.dtype === "int4" ? "int8" : "uint8",
      }));
      return g.cast(g.gather(g.constant(asBytes), indices), dtype);
    }
    const bytes = g.unsqueeze(g.cast(g.gather(value, indices), dtype), -1);
    const shifted = g.math(
      "Floor",
      g.times(
        bytes,
        g.tensor(
          dtype,
          [perByte],
          range(perByte).map((i) => 2 ** (-i * bits)),
        ),
      ),
    );
    const codes = g.minus(shifted, g.times(g.math("Floor", g.times(shifted, 2 ** -bits)), 2 ** bits));
    return g.reshape(codes, [...g.sizes(indices), fixedDim(value, 1) * perByte]);
  };
  const width = fixedDim(table, 1) * perByte;
  const spread = (byBlock: GraphValue): GraphValue =>
    g.gather(byBlock, g.over(g.iota(width), attributes.int("block_size") || width), -1);
  const zero = zeros ? spread(codesOf(zeros)) : table.dtype === "uint8" ? 2 ** (bits - 1) : 0;
  return g.where(
    g.unsqueeze(isInside, -1),
    g.times(g.minus(codesOf(table), zero), spread(g.gather(scales, indices))),
    0,
  );
};

export const blocks: Expansions = inFloat32({ MatMulNBits: matMulNBits, GatherBlockQuantized: gatherBlockQuantized });
