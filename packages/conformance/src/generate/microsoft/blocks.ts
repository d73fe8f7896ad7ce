import { type GraphValue, range, tensorOf } from "@sardonyx/core/kit";
import type { Sketch } from "../sketch.ts";
import { allowRoundedActivations, floatDType, microsoft } from "./parts.ts";

const BYTES = [0, 255] as const;

export function matMulNBits(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const [dtype, bits, blockSize] = [
    floatDType(s),
    random.pick([undefined, 2, 4, 4, 8]),
    random.pick([16, 32, 64, 128]),
  ];
  const width = bits ?? 4;
  const [depth, columns] = [random.chance() ? blockSize * random.int(1, 3) : random.size(150), random.size(20)];
  const blocks = Math.ceil(depth / blockSize);
  const perBlock = (count: number): number[] => (random.chance() ? [columns, count] : [columns * count]);
  const packedZeros = (): GraphValue => s.operand("uint8", perBlock(Math.ceil((blocks * width) / 8)), BYTES);
  const realZeros = (): GraphValue => s.operand(dtype, perBlock(blocks), [0, 2 ** width - 1]);
  const zeros = s.maybe(random.chance(0.4) ? realZeros : packedZeros, 0.6);
  const shuffled = random.shuffle(range(depth).map((k) => Math.floor(k / blockSize)));
  const groups = s.maybe(() => s.constant(tensorOf("int32", [depth], shuffled)), 0.25);
  const accuracy_level = random.pick([undefined, undefined, 0, 1, 4]);
  if (accuracy_level === 4) allowRoundedActivations(s);
  const inputs = [
    s.input(dtype, [...random.ints(random.int(0, 2), 1, 5), depth]),
    s.operand("uint8", [columns, blocks, (blockSize * width) / 8], BYTES),
    s.operand(dtype, perBlock(blocks), [-(2 ** -width), 2 ** -width]),
    zeros,
    groups,
    s.maybe(() => s.operand(dtype, [columns])),
  ];
  const weight_prepacked = s.maybe(() => 0, 0.1);
  return microsoft(s, "MatMulNBits", inputs, {
    K: depth,
    N: columns,
    bits,
    block_size: blockSize,
    accuracy_level,
    weight_prepacked,
  });
}

export function gatherBlockQuantized(s: Sketch): readonly GraphValue[] {
  const { random } = s;
  const [dtype, rank, blockSize] = [
    random.pick(["uint8", "int4", "uint4"]),
    random.int(2, 3),
    random.pick([16, 32, undefined]),
  ];
  const isPacked = dtype === "uint8";
  const bits = random.pick(isPacked ? [undefined, 2, 4, 8] : [undefined, 4]);
  const perByte = isPacked ? 8 / (bits ?? 4) : 1;
  const [gathered, blocked] = isPacked ? [0, rank - 1] : random.ints(2, 0, rank - 1);
  const dims = random.ints(rank, 1, 5).with(blocked, perByte * random.size(70));
  const blocks = dims.with(blocked, Math.ceil(dims[blocked] / (blockSize ?? 128)));
  const stored = (sizes: readonly number[]): GraphValue =>
    s.weight(
      dtype,
      sizes.with(-1, Math.ceil(sizes[rank - 1] / perByte)),
      isPacked ? BYTES : dtype === "int4" ? [-8, 7] : [0, 15],
    );
  const indices = s.input(random.pick(["int64", "int32"]), random.ints(random.int(0, 2), 1, 4), [
    -dims[gathered] - 1,
    dims[gathered],
  ]);
  const inputs = [stored(dims), indices, s.operand(floatDType(s), blocks), s.maybe(() => stored(blocks))];
  return microsoft(s, "GatherBlockQuantized", inputs, {
    bits,
    block_size: blockSize,
    gather_axis: gathered === 0 && random.chance() ? undefined : isPacked ? 0 : random.spell(gathered, rank),
    quantize_axis: blocked === 1 && random.chance() ? undefined : random.spell(blocked, rank),
  });
}
