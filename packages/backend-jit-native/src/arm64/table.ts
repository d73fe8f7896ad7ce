// The Arm64 instructions in use: how each is spelled, and its word with every operand 0.
//
// An operand stands in braces, as a kind and the bit at which its field starts. The kinds w, x, b, h, s, d, q and v are
// registers. `{#n}` is a number that is added there, `{#-n}` one that is taken off, and `{#n*k}` one that is given k
// times as large. `{m8}` is an address whose offset counts in units of 8 bytes, and `{u}` one with a short offset of any
// sign. `{c12}` is a condition, `{!12}` its opposite, and `{t5:19}` a label that is reached with 19 bits. `=` marks a
// first operand that is written, and `+` one that is changed.

export type Row = readonly [spelling: string, word: number];

type Both<Name extends string, First extends string, Second extends string> = Record<`${Name}.${First | Second}`, Row>;

/** For 32-bit and 64-bit integers, which the top bit tells apart. `r` stands for the kind of register. */
function forIntegers<Name extends string>(rows: Record<Name, Row>): Both<Name, "w", "x"> {
  const both = Object.entries<Row>(rows).flatMap(([name, [spelling, word]]) =>
    ["w", "x"].map((kind, i) => [`${name}.${kind}`, [spelling.replace(/(?<=\{[=+]?)r/g, kind), word + i * 2 ** 31]]),
  );
  return Object.fromEntries(both);
}

/** For four lanes of 32 bits and two of 64, which bit 22 tells apart. */
function forLanes<Name extends string>(count: 1 | 2, words: Record<Name, number>): Both<Name, "4s", "2d"> {
  const both = Object.entries<number>(words).flatMap(([name, word]) =>
    ["4s", "2d"].map((lanes, i) => [
      `${name}.${lanes}`,
      [
        `${name} ${["{=v0}", "{v5}", "{v16}"]
          .slice(0, count + 1)
          .map((each) => `${each}.${lanes}`)
          .join(", ")}`,
        word + i * 2 ** 22,
      ],
    ]),
  );
  return Object.fromEntries(both);
}

/** With a scaled offset, and under the name `.short` with one that is not. */
function forAddresses<Name extends string>(
  rows: Record<Name, readonly [mnemonic: string, register: string, bytes: number, word: number]>,
): Record<Name | `${Name}.short`, Row> {
  const both = Object.entries<(typeof rows)[Name]>(rows).flatMap(([name, [mnemonic, register, bytes, word]]) => [
    [name, [`${mnemonic} ${register}, {m${bytes}}`, word]],
    [`${name}.short`, [`${mnemonic.replace(/^(ld|st|prf)/, "$1u")} ${register}, {u}`, word - 2 ** 24]],
  ]);
  return Object.fromEntries(both);
}

const integerRows = {
  add: ["add {=r0}, {r5}, {r16}", 0x0b000000],
  sub: ["sub {=r0}, {r5}, {r16}", 0x4b000000],
  and: ["and {=r0}, {r5}, {r16}", 0x0a000000],
  or: ["orr {=r0}, {r5}, {r16}", 0x2a000000],
  xor: ["eor {=r0}, {r5}, {r16}", 0x4a000000],
  mul: ["mul {=r0}, {r5}, {r16}", 0x1b007c00],
  sdiv: ["sdiv {=r0}, {r5}, {r16}", 0x1ac00c00],
  udiv: ["udiv {=r0}, {r5}, {r16}", 0x1ac00800],
  lsl: ["lsl {=r0}, {r5}, {r16}", 0x1ac02000],
  lsr: ["lsr {=r0}, {r5}, {r16}", 0x1ac02400],
  asr: ["asr {=r0}, {r5}, {r16}", 0x1ac02800],
  addLow: ["add {=r0}, {r5}, {#10}", 0x11000000],
  addHigh: ["add {=r0}, {r5}, {#10}, lsl 12", 0x11400000],
  subLow: ["sub {=r0}, {r5}, {#10}", 0x51000000],
  subHigh: ["sub {=r0}, {r5}, {#10}, lsl 12", 0x51400000],
  subs: ["subs {=r0}, {r5}, {#10}", 0x71000000],
  cmp: ["cmp {r5}, {r16}", 0x6b00001f],
  cmpLow: ["cmp {r5}, {#10}", 0x7100001f],
  csel: ["csel {=r0}, {r5}, {r16}, {c12}", 0x1a800000],
  cset: ["cset {=r0}, {!12}", 0x1a9f07e0],
  mov: ["mov {=r0}, {r16}", 0x2a0003e0],
  movz: ["movz {=r0}, {#5}", 0x52800000],
  movk: ["movk {+r0}, {#5}, lsl {#21*16}", 0x72800000],
  "scvtf.s": ["scvtf {=s0}, {r5}", 0x1e220000],
  "scvtf.d": ["scvtf {=d0}, {r5}", 0x1e620000],
  "ucvtf.s": ["ucvtf {=s0}, {r5}", 0x1e230000],
  "ucvtf.d": ["ucvtf {=d0}, {r5}", 0x1e630000],
  "fcvtzs.s": ["fcvtzs {=r0}, {s5}", 0x1e380000],
  "fcvtzs.d": ["fcvtzs {=r0}, {d5}", 0x1e780000],
  "fcvtzu.s": ["fcvtzu {=r0}, {s5}", 0x1e390000],
  "fcvtzu.d": ["fcvtzu {=r0}, {d5}", 0x1e790000],
} as const;

const accesses = {
  "load.int8": ["ldrsb", "{=w0}", 1, 0x39c00000],
  "load.uint8": ["ldrb", "{=w0}", 1, 0x39400000],
  "load.int16": ["ldrsh", "{=w0}", 2, 0x79c00000],
  "load.uint16": ["ldrh", "{=w0}", 2, 0x79400000],
  "load.integer4": ["ldr", "{=w0}", 4, 0xb9400000],
  "load.integer8": ["ldr", "{=x0}", 8, 0xf9400000],
  "store.integer1": ["strb", "{w0}", 1, 0x39000000],
  "store.integer2": ["strh", "{w0}", 2, 0x79000000],
  "store.integer4": ["str", "{w0}", 4, 0xb9000000],
  "store.integer8": ["str", "{x0}", 8, 0xf9000000],
  "load.vector1": ["ldr", "{=b0}", 1, 0x3d400000],
  "load.vector2": ["ldr", "{=h0}", 2, 0x7d400000],
  "load.vector4": ["ldr", "{=s0}", 4, 0xbd400000],
  "load.vector8": ["ldr", "{=d0}", 8, 0xfd400000],
  "load.vector16": ["ldr", "{=q0}", 16, 0x3dc00000],
  "store.vector1": ["str", "{b0}", 1, 0x3d000000],
  "store.vector2": ["str", "{h0}", 2, 0x7d000000],
  "store.vector4": ["str", "{s0}", 4, 0xbd000000],
  "store.vector8": ["str", "{d0}", 8, 0xfd000000],
  "store.vector16": ["str", "{q0}", 16, 0x3d800000],
  prefetch: ["prfm", "pldl2keep", 8, 0xf9800002],
} as const;

const unaryWords = {
  abs: 0x4ea0b800,
  neg: 0x6ea0b800,
  fabs: 0x4ea0f800,
  fneg: 0x6ea0f800,
  fsqrt: 0x6ea1f800,
  frintn: 0x4e218800,
  frintm: 0x4e219800,
  frintp: 0x4ea18800,
  scvtf: 0x4e21d800,
  ucvtf: 0x6e21d800,
  fcvtzs: 0x4ea1b800,
  fcvtzu: 0x6ea1b800,
} as const;

const binaryWords = {
  add: 0x4ea08400,
  sub: 0x6ea08400,
  sshl: 0x4ea04400,
  ushl: 0x6ea04400,
  cmeq: 0x6ea08c00,
  cmgt: 0x4ea03400,
  cmge: 0x4ea03c00,
  cmhi: 0x6ea03400,
  cmhs: 0x6ea03c00,
  fadd: 0x4e20d400,
  fsub: 0x4ea0d400,
  fmul: 0x6e20dc00,
  fdiv: 0x6e20fc00,
  fmin: 0x4ea0f400,
  fmax: 0x4e20f400,
  fcmeq: 0x4e20e400,
  fcmgt: 0x6ea0e400,
  fcmge: 0x6e20e400,
} as const;

const otherRows = {
  sxtw: ["sxtw {=x0}, {w5}", 0x93407c00],
  addWord: ["add {=x0}, {x5}, {w16}, uxtw", 0x8b204000],
  b: ["b {t0:26}", 0x14000000],
  bl: ["bl {t0:26}", 0x94000000],
  "b.if": ["b.{c0} {t5:19}", 0x54000000],
  cbz: ["cbz {x0}, {t5:19}", 0xb4000000],
  blr: ["blr {x5}", 0xd63f0000],
  ret: ["ret", 0xd65f03c0],
  "fcmp.s": ["fcmp {s5}, {s16}", 0x1e202000],
  "fcmp.d": ["fcmp {d5}, {d16}", 0x1e602000],
  "fcvt.s": ["fcvt {=s0}, {d5}", 0x1e624000],
  "fcvt.d": ["fcvt {=d0}, {s5}", 0x1e22c000],

  and: ["and {=v0}.16b, {v5}.16b, {v16}.16b", 0x4e201c00],
  or: ["orr {=v0}.16b, {v5}.16b, {v16}.16b", 0x4ea01c00],
  xor: ["eor {=v0}.16b, {v5}.16b, {v16}.16b", 0x6e201c00],
  bsl: ["bsl {+v0}.16b, {v5}.16b, {v16}.16b", 0x6e601c00],
  not: ["mvn {=v0}.16b, {v5}.16b", 0x6e205800],
  "mul.4s": ["mul {=v0}.4s, {v5}.4s, {v16}.4s", 0x4ea09c00],
  "smin.4s": ["smin {=v0}.4s, {v5}.4s, {v16}.4s", 0x4ea06c00],
  "smax.4s": ["smax {=v0}.4s, {v5}.4s, {v16}.4s", 0x4ea06400],
  "umin.4s": ["umin {=v0}.4s, {v5}.4s, {v16}.4s", 0x6ea06c00],
  "umax.4s": ["umax {=v0}.4s, {v5}.4s, {v16}.4s", 0x6ea06400],
  addp: ["addp {=v0}.4s, {v5}.4s, {v16}.4s", 0x4ea0bc00],
  zip1: ["zip1 {=v0}.2d, {v5}.2d, {v16}.2d", 0x4ec03800],
  fmla: ["fmla {+v0}.4s, {v5}.4s, {v16}.4s", 0x4e20cc00],
  "fmla.first": ["fmla {+v0}.4s, {v5}.4s, {v16}.s[0]", 0x4f801000],
  sdot: ["sdot {+v0}.4s, {v5}.16b, {v16}.16b", 0x4e809400],
  "sdot.first": ["sdot {+v0}.4s, {v5}.16b, {v16}.4b[0]", 0x4f80e000],
  smull: ["smull {=v0}.4s, {v5}.4h, {v16}.4h", 0x0e60c000],
  smull2: ["smull2 {=v0}.4s, {v5}.8h, {v16}.8h", 0x4e60c000],
  "shl.4s": ["shl {=v0}.4s, {v5}.4s, {#16}", 0x4f205400],
  "shl.2d": ["shl {=v0}.2d, {v5}.2d, {#16}", 0x4f405400],
  "sshr.4s": ["sshr {=v0}.4s, {v5}.4s, {#-16}", 0x4f400400],
  "sshr.2d": ["sshr {=v0}.2d, {v5}.2d, {#-16}", 0x4f800400],
  "ushr.4s": ["ushr {=v0}.4s, {v5}.4s, {#-16}", 0x6f400400],
  "ushr.2d": ["ushr {=v0}.2d, {v5}.2d, {#-16}", 0x6f800400],
  "sxtl.1": ["sxtl {=v0}.8h, {v5}.8b", 0x0f08a400],
  "sxtl.2": ["sxtl {=v0}.4s, {v5}.4h", 0x0f10a400],
  "sxtl.4": ["sxtl {=v0}.2d, {v5}.2s", 0x0f20a400],
  "uxtl.1": ["uxtl {=v0}.8h, {v5}.8b", 0x2f08a400],
  "uxtl.2": ["uxtl {=v0}.4s, {v5}.4h", 0x2f10a400],
  "uxtl.4": ["uxtl {=v0}.2d, {v5}.2s", 0x2f20a400],
  "xtn.1": ["xtn {=v0}.8b, {v5}.8h", 0x0e212800],
  "xtn.2": ["xtn {=v0}.4h, {v5}.4s", 0x0e612800],
  "xtn.4": ["xtn {=v0}.2s, {v5}.2d", 0x0ea12800],
  fcvtl: ["fcvtl {=v0}.2d, {v5}.2s", 0x0e617800],
  fcvtn: ["fcvtn {=v0}.2s, {v5}.2d", 0x0e616800],
  rev64: ["rev64 {=v0}.4s, {v5}.4s", 0x4ea00800],
  ext: ["ext {=v0}.16b, {v5}.16b, {v16}.16b, {#11}", 0x6e000000],
  "dup.1": ["dup {=v0}.16b, {v5}.b[{#17}]", 0x4e010400],
  "dup.2": ["dup {=v0}.8h, {v5}.h[{#18}]", 0x4e020400],
  "dup.4": ["dup {=v0}.4s, {v5}.s[{#19}]", 0x4e040400],
  "dup.8": ["dup {=v0}.2d, {v5}.d[{#20}]", 0x4e080400],
  "ins.1": ["ins {+v0}.b[{#17}], {v5}.b[0]", 0x6e010400],
  "ins.2": ["ins {+v0}.h[{#18}], {v5}.h[0]", 0x6e020400],
  "ins.4": ["ins {+v0}.s[{#19}], {v5}.s[0]", 0x6e040400],
  "ins.8": ["ins {+v0}.d[{#20}], {v5}.d[0]", 0x6e080400],
  "ins.w": ["ins {+v0}.s[{#19}], {w5}", 0x4e041c00],
  "ins.x": ["ins {+v0}.d[{#20}], {x5}", 0x4e081c00],
  "umov.w": ["umov {=w0}, {v5}.s[{#19}]", 0x0e043c00],
  "umov.x": ["umov {=x0}, {v5}.d[{#20}]", 0x4e083c00],
} as const;

export type AccessName = keyof typeof accesses;
export type RowName =
  | `${keyof typeof integerRows}.${"w" | "x"}`
  | `${keyof typeof unaryWords | keyof typeof binaryWords}.${"4s" | "2d"}`
  | AccessName
  | `${AccessName}.short`
  | keyof typeof otherRows;

export const rows: Readonly<Record<RowName, Row>> = {
  ...forIntegers<keyof typeof integerRows>(integerRows),
  ...forLanes(1, unaryWords),
  ...forLanes(2, binaryWords),
  ...forAddresses<AccessName>(accesses),
  ...otherRows,
};

export const CONDITIONS = ["eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"] as const;
