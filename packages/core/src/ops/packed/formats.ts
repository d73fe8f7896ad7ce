import { narrowFloatValues } from "../../tensor/index.ts";
import { codebooks } from "./codebooks.generated.ts";
import { type Field, type Formula, field, type Piece, planes, product, sum, vectors } from "./fields.ts";
import type { PackedFormat } from "./rules.ts";

/** No block has more elements, so a field of this span has one code in each. */
const WHOLE_BLOCK = 256;

const NONLINEAR_LEVELS = [-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113];

const integers = (span: number, offset: number, ...pieces: readonly Piece[]): Field =>
  field(span, pieces, (code) => code + offset);
const negated = (span: number, ...pieces: readonly Piece[]): Field => field(span, pieces, (code) => -code);
const signedBytes = (span: number, byte: number): Field => field(span, [planes(byte, 8)], (code) => (code << 24) >> 24);
const nonlinear = (piece: Piece): Field => field(1, [piece], (code) => NONLINEAR_LEVELS[code]);
const halfOf = (pieces: readonly Piece[]): Field =>
  field(WHOLE_BLOCK, pieces, (code) => narrowFloatValues("float16")[code]);
const half = (byte: number): Field => halfOf([[16, () => 8 * byte]]);
const signs = (byte: number): Field => field(1, [planes(byte, 1)], (code) => 1 - 2 * code);

/** Twice a float4e2m1, which is a whole number and so has no negative zero. */
const doubledFloat4 = (piece: Piece): Field =>
  field(1, [piece], (code) => 2 * narrowFloatValues("float4e2m1")[code] + 0);

/** The float32 that starts a block. No table could hold every one, so it is its upper half plus steps of its last bit. */
function single(): Formula {
  const upper = field(WHOLE_BLOCK, [[16, () => 16]], (code) => narrowFloatValues("bfloat16")[code]);
  const step = field(
    WHOLE_BLOCK,
    [[9, () => 23]],
    (code) => (code >> 8 ? -1 : 1) * 2 ** (Math.max(code & 255, 1) - 150),
  );
  return sum(upper, product(step, integers(WHOLE_BLOCK, 0, [16, () => 0])));
}

/** Q4_K and Q5_K: eight scales and eight minima of 6 bits, of which the last four are split. */
function withMinima(...codes: readonly Piece[]): Formula {
  const sixBits = (byte: number, nibble: number): Piece[] => [
    [4, (i) => (i < 4 ? 8 * (byte + i) : 8 * (8 + i) + 4 * nibble)],
    [2, (i) => 8 * (byte + (i % 4)) + (i < 4 ? 4 : 6)],
  ];
  return sum(
    product(half(0), integers(32, 0, ...sixBits(4, 0)), integers(1, 0, ...codes)),
    product(half(2), negated(32, ...sixBits(8, 1))),
  );
}

/** A row of a codebook for every few elements. */
function rows(name: keyof typeof codebooks, ...pieces: readonly Piece[]): Field {
  const [lanes, levels, digits] = codebooks[name];
  return vectors(lanes, pieces, lanes, (code, lane) => levels[Number(digits[code * lanes + lane])]);
}

/** Seven bits give the signs of eight elements, of which an even number are negative. */
function evenSigns(bitOf: Piece[1]): Field {
  const parity = (code: number): number => code.toString(2).replaceAll("0", "").length & 1;
  return vectors(8, [[7, bitOf]], 8, (code, lane) => 1 - 2 * (lane === 7 ? parity(code) : (code >> lane) & 1));
}

const oddScales = (span: number, piece: Piece, unit = 1): Field =>
  field(span, [piece], (code) => (2 * code + 1) * unit);

/** The XXS formats: one word, every `stride` bytes from `byte`, holds the signs and the scale of 32 elements. */
function withSignWords(byte: number, stride: number, unit: number, magnitudes: Field): Formula {
  const word = (i: number): number => 8 * (byte + stride * i);
  const signsOfEight = evenSigns((i) => word(i >> 2) + 7 * (i & 3));
  return product(half(0), oddScales(32, [4, (i) => word(i) + 28], unit), magnitudes, signsOfEight);
}

/** The IQ1 formats move each row of their codebook by an eighth, up or down. */
function shiftedRows(pieces: readonly Piece[], span: number, directionAt: Piece[1]): Formula {
  return sum(
    rows("iq1s", ...pieces),
    field(span, [[1, directionAt]], (code) => (code ? -0.125 : 0.125)),
  );
}

/** TQ1_0 keeps up to five digits of base 3 in a byte, as a fraction of 256, in three sections. */
function ternary(): Field {
  const section = (i: number): number[] => (i < 160 ? [0, 32, i] : i < 240 ? [32, 16, i - 160] : [48, 4, i - 240]);
  const bitOf = (i: number): number => {
    const [byte, width, at] = section(i);
    return 8 * (byte + (at % width));
  };
  const digitOf = (i: number): number => {
    const [, width, at] = section(i);
    return Math.floor(at / width);
  };
  return vectors(1, [[8, bitOf]], 5, (code, digit) => ((((code * 3 ** digit) & 255) * 3) >> 8) - 1, digitOf);
}

/** Half a float8e4m3fn without its sign. The code of NaN gives 0, and with the sign's bit set it is an ordinary number. */
function halvedFloat8(code: number): number {
  if ((code & 127) === 127) return code === 127 ? 0 : 240;
  return narrowFloatValues("float8e4m3fn")[code & 127] / 2;
}

const formats: Readonly<Record<PackedFormat, () => Formula>> = {
  "gguf:q1_0": () =>
    product(
      half(0),
      field(1, [planes(2, 1)], (code) => 2 * code - 1),
    ),
  "gguf:q2_0": () => product(half(0), integers(1, -1, planes(2, 2))),
  "gguf:q4_0": () => product(half(0), integers(1, -8, planes(2, 4, 16))),
  "gguf:q4_1": () => sum(product(half(0), integers(1, 0, planes(4, 4, 16))), half(2)),
  "gguf:q5_0": () => product(half(0), integers(1, -16, planes(6, 4, 16), planes(2, 1))),
  "gguf:q5_1": () => sum(product(half(0), integers(1, 0, planes(8, 4, 16), planes(4, 1))), half(2)),
  "gguf:q8_0": () => product(half(0), signedBytes(1, 2)),
  "gguf:q8_1": () => product(half(0), signedBytes(1, 4)),
  "gguf:q2_k": () =>
    sum(
      product(half(80), integers(16, 0, [4, (i) => 8 * i]), integers(1, 0, planes(16, 2, 32))),
      product(half(82), negated(16, [4, (i) => 8 * i + 4])),
    ),
  "gguf:q3_k": () =>
    product(
      half(108),
      integers(16, -32, planes(96, 4, 8), planes(104, 2, 4)),
      integers(1, -4, planes(32, 2, 32), planes(0, 1, 32)),
    ),
  "gguf:q4_k": () => withMinima(planes(16, 4, 32)),
  "gguf:q5_k": () => withMinima(planes(48, 4, 32), planes(16, 1, 32)),
  "gguf:q6_k": () => product(half(208), signedBytes(16, 192), integers(1, -32, planes(0, 4, 64), planes(128, 2, 32))),
  "gguf:q8_k": () => product(single(), signedBytes(1, 4)),
  "gguf:iq1_s": () => {
    const word = (i: number): number => 8 * (34 + 2 * i);
    const codes: Piece[] = [planes(2, 8), [3, (i) => word(i >> 2) + 3 * (i & 3)]];
    return product(
      half(0),
      oddScales(32, [3, (i) => word(i) + 12]),
      shiftedRows(codes, 32, (i) => word(i) + 15),
    );
  },
  "gguf:iq1_m": () => {
    const word = (i: number): number => 8 * (48 + 2 * i);
    const nibble = (i: number): number => 8 * 32 + 4 * i;
    return product(
      halfOf([0, 1, 2, 3].map((i) => [4, () => word(i) + 12])),
      oddScales(16, [3, (i) => word(i >> 2) + 3 * (i & 3)]),
      shiftedRows([planes(0, 8), [3, nibble]], 8, (i) => nibble(i) + 3),
    );
  },
  "gguf:iq2_xxs": () => withSignWords(6, 8, 1 / 8, rows("iq2xxs", [8, (i) => 8 * (2 + 8 * (i >> 2) + (i & 3))])),
  "gguf:iq2_xs": () =>
    product(
      half(0),
      oddScales(16, planes(66, 4), 1 / 8),
      rows("iq2xs", [9, (i) => 16 + 16 * i]),
      evenSigns((i) => 25 + 16 * i),
    ),
  "gguf:iq2_s": () =>
    product(half(0), oddScales(16, planes(74, 4), 1 / 8), rows("iq2s", planes(2, 8), planes(66, 2)), signs(34)),
  "gguf:iq3_xxs": () => withSignWords(66, 4, 1 / 4, rows("iq3xxs", planes(2, 8))),
  "gguf:iq3_s": () =>
    product(half(0), oddScales(32, planes(106, 4)), rows("iq3s", planes(2, 8), planes(66, 1)), signs(74)),
  "gguf:iq4_nl": () => product(half(0), nonlinear(planes(2, 4, 16))),
  "gguf:iq4_xs": () => product(half(0), integers(32, -32, planes(4, 4), planes(2, 2)), nonlinear(planes(8, 4, 16))),
  "gguf:tq1_0": () => product(half(52), ternary()),
  "gguf:tq2_0": () => product(half(64), integers(1, -1, planes(0, 2, 32))),
  "gguf:mxfp4": () =>
    product(
      field(WHOLE_BLOCK, [planes(0, 8)], (code) => 2 ** (code - 128)),
      doubledFloat4(planes(1, 4, 16)),
    ),
  "gguf:nvfp4": () => product(field(16, [planes(0, 8)], halvedFloat8), doubledFloat4(planes(4, 4, 8))),
};

const formulas = new Map<PackedFormat, Formula>();

/** How each element of a block is computed from its bytes. */
export function formulaOf(format: PackedFormat): Formula {
  const formula = formulas.get(format) ?? formats[format]();
  formulas.set(format, formula);
  return formula;
}
