import type { GraphValue } from "../../../graph/index.ts";
import { range } from "../../../ops/index.ts";
import { type Constant, isFloat, type Tensor } from "../../../tensor/index.ts";
import { type Composer, dtypeOf, fixedDim, need, rankOf } from "../../composer.ts";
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

/** The codes that bytes hold along their last axis, low bits first, as floats. */
function unpackedCodes(g: Composer, bytes: GraphValue, bits: number): GraphValue {
  const perByte = 8 / bits;
  const factors = range(perByte).map((i) => 2 ** (-i * bits));
  const floats = g.unsqueeze(g.cast(bytes, "float32"), -1);
  const shifted = g.math("Floor", g.times(floats, g.tensor("float32", [perByte], factors)));
  const codes = g.minus(shifted, g.times(g.math("Floor", g.times(shifted, 2 ** -bits)), 2 ** bits));
  return g.reshape(codes, g.sizes(bytes).with(-1, fixedDim(bytes, -1) * perByte));
}

/** A MatMul with weights that are dequantized in blocks. They take a byte each, whatever their bits. */
const matMulNBits: Expansion = (g, [x, packed, scales, zeros, groups, bias], { attributes }) => {
  const [depth, columns, bits, blockSize] = ["K", "N", "bits", "block_size"].map((name) => attributes.int(name));
  need(!attributes.flag("weight_prepacked") && !packed.dims?.includes(0));
  const blocks = Math.ceil(depth / blockSize);
  const asColumns = (value: GraphValue): GraphValue => g.transpose(value, [1, 0]);
  const unpacked = (value: GraphValue, count: number): GraphValue => {
    const source = value.constant;
    if (source?.isReadable)
      return g.constant(
        derived(`unpack ${[bits, columns, count]}`, [source], () => unpackColumns(source, bits, columns, count)),
      );
    const codes = unpackedCodes(
      g,
      g.reshape(value, [columns, Math.ceil(((value === packed ? blocks * blockSize : blocks) * bits) / 8)]),
      bits,
    );
    return g.cast(asColumns(g.slice(codes, 1, 0, count)), "uint8");
  };
  const byBlock = (value: GraphValue): GraphValue => asColumns(g.reshape(value, [columns, blocks]));
  const middle = (): GraphValue => g.expand(g.scalar("uint8", 2 ** (bits - 1)), [blocks, columns]);
  const zero = zeros === undefined ? middle() : zeros.dtype === "uint8" ? unpacked(zeros, blocks) : byBlock(zeros);
  const [codes, scale] = [unpacked(packed, depth), byBlock(scales)];
  if (groups === undefined && zero.dtype === "uint8")
    return g.plus(
      g.matMul(x, g.op("DequantizeLinear", [codes, scale, zero], { axis: 0, block_size: blockSize })),
      bias,
    );
  const blockOfRow = groups
    ? g.fromStartOnly(g.slice(g.reshape(groups, [-1]), 0, 0, depth), blocks)
    : g.over(g.iota(depth), blockSize);
  const centred = g.minus(g.cast(codes, "float32"), g.gather(g.cast(zero, "float32"), blockOfRow));
  return g.plus(g.matMul(x, g.times(centred, g.gather(scale, blockOfRow))), bias);
};

/** Codes of four bits in a dtype that every backend can gather. */
function widenedCodes(g: Composer, codes: GraphValue): GraphValue {
  if (isFloat(dtypeOf(codes))) return g.cast(codes, "float32");
  const [source, dtype] = [codes.constant, codes.dtype === "int4" ? "int8" : "uint8"] as const;
  if (codes.dtype === "uint8" || !source?.isReadable) return g.cast(codes, dtype);
  return g.constant(derived("as bytes", [source], () => ({ ...source.peek(), dtype })));
}

/** Slices of a table that is quantized in blocks. Only those that are asked for are dequantized. */
const gatherBlockQuantized: Expansion = (g, [table, given, scales, zeros], { attributes }) => {
  const [rank, bits, isPacked] = [rankOf(table), attributes.int("bits"), dtypeOf(table) === "uint8"];
  const [gathered, blocked] = ["gather_axis", "quantize_axis"].map((name) => fromStart(attributes.int(name), rank));
  const dims = range(rank).map((axis) => fixedDim(table, axis) * (isPacked && axis === rank - 1 ? 8 / bits : 1));
  const [size, blockSize] = [dims[gathered], attributes.int("block_size") || dims[blocked]];
  const isInside = g.math("And", g.math("GreaterOrEqual", given, -size), g.math("Less", given, size));
  const indices = g.where(isInside, g.where(g.math("Less", given, 0), g.plus(given, size), given), 0);
  const codesAt = (value: GraphValue, at: GraphValue): GraphValue => {
    if (!isPacked) return g.cast(g.gather(widenedCodes(g, value), at, gathered), "float32");
    if (gathered === rank - 1) return g.gather(unpackedCodes(g, value, bits), at, gathered);
    return unpackedCodes(g, g.gather(value, at, gathered), bits);
  };
  const parameterIndices = gathered === blocked ? g.over(indices, blockSize) : indices;
  const spread = (byBlock: GraphValue): GraphValue =>
    gathered === blocked
      ? byBlock
      : g.gather(byBlock, g.over(g.iota(dims[blocked]), blockSize), blocked < gathered ? blocked : blocked - rank);
  const everyScale = g.expand(scales, dims.with(blocked, Math.ceil(dims[blocked] / blockSize)));
  // The last byte of a row of zero points may have codes to spare.
  const trimmed = (codes: GraphValue): GraphValue =>
    gathered === rank - 1 ? codes : g.slice(codes, -1, 0, fixedDim(everyScale, -1));
  const zero = zeros ? spread(trimmed(codesAt(zeros, parameterIndices))) : isPacked ? 2 ** (bits - 1) : 0;
  const values = g.times(
    g.minus(codesAt(table, indices), zero),
    spread(g.gather(everyScale, parameterIndices, gathered)),
  );
  return g.where(g.unsqueeze(isInside, ...range(rank - 1 - gathered, rankOf(given))), values, 0);
};

export const blocks: Expansions = inFloat32({ MatMulNBits: matMulNBits, GatherBlockQuantized: gatherBlockQuantized });
