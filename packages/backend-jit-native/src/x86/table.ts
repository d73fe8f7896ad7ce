// The x86-64 instructions in use, as `name: [encoding, operands]`. What follows a dot in a name only tells forms apart.
//
// An encoding lists a prefix, an opcode map, the opcode, and `/n` where the register field extends that. `W1` sets the
// width bit, `w1` does so only under EVEX, and `Ww` by the instruction's size.
//
// An operand is a field and a size. The fields are R (register), V (the prefix's), M (register or memory), U (as M, but
// never memory), O (added to the opcode), L (in a trailing byte), I, J and Q (1, 4 and 8 bytes) and T (a label). Z is an M that must be 0. The
// sizes are v, h and q (the instruction's vector, its half and its quarter), x (16 bytes), k (a mask), t (a tile), b, s, d and r (1,
// 2, 4 and 8 bytes) and w (d or r, by the instruction's size). A number gives the bytes of a memory operand, if those
// differ. `=` marks a first operand that is written, and `+` one that is changed.

export type Row = readonly [encoding: string, operands: string];

const CONDITIONS = ["o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns", "p", "np", "l", "ge", "le", "g"] as const;
export type ConditionName = (typeof CONDITIONS)[number];

export const conditionNamed = (name: ConditionName): number => CONDITIONS.indexOf(name);
export const nameOfCondition = (condition: number): ConditionName => CONDITIONS[condition];

function forEachCondition<Stem extends string>(
  stem: Stem,
  opcode: number,
  extension: string,
  operands: string,
): Record<`${Stem}${ConditionName}`, Row> {
  const rows = CONDITIONS.map((name, i) => [stem + name, [`0F ${(opcode + i).toString(16)} ${extension}`, operands]]);
  return Object.fromEntries(rows);
}

const plainRows = {
  mov: ["8B Ww", "=Rw Mw"],
  "mov.store": ["89 Ww", "Mw Rw"],
  "mov.store8": ["88", "Mb Rb"],
  "mov.store16": ["66 89", "Ms Rs"],
  "mov.constant": ["C7 /0 Ww", "=Mw J"],
  movabs: ["B8 W1", "=Or Q"],
  "movzx.8": ["0F B6", "=Rd Mb"],
  "movzx.16": ["0F B7", "=Rd Ms"],
  "movsx.8": ["0F BE", "=Rd Mb"],
  "movsx.16": ["0F BF", "=Rd Ms"],
  movsxd: ["63 W1", "=Rr Md"],
  lea: ["8D Ww", "=Rw U0"],
  add: ["03 Ww", "+Rw Mw"],
  sub: ["2B Ww", "+Rw Mw"],
  and: ["23 Ww", "+Rw Mw"],
  or: ["0B Ww", "+Rw Mw"],
  xor: ["33 Ww", "+Rw Mw"],
  imul: ["0F AF Ww", "+Rw Mw"],
  cmp: ["3B Ww", "Rw Mw"],
  test: ["85 Ww", "Mw Rw"],
  "add.constant": ["81 /0 Ww", "+Mw J"],
  "and.constant": ["81 /4 Ww", "+Mw J"],
  "sub.constant": ["81 /5 Ww", "+Mw J"],
  "cmp.constant": ["81 /7 Ww", "Mw J"],
  "imul.constant": ["69 Ww", "=Rw Mw J"],
  shl: ["C1 /4 Ww", "+Mw I"],
  shr: ["C1 /5 Ww", "+Mw I"],
  sar: ["C1 /7 Ww", "+Mw I"],
  div: ["F7 /6 Ww", "Mw"],
  idiv: ["F7 /7 Ww", "Mw"],
  cdq: ["99", ""],
  cqo: ["99 W1", ""],
  push: ["50", "Or"],
  pop: ["58", "=Or"],
  jmp: ["E9", "T"],
  call: ["E8", "T"],
  "call.indirect": ["FF /2", "Mr"],
  ret: ["C3", ""],
  cpuid: ["0F A2", ""],
  xgetbv: ["0F 01 D0", ""],
  prefetcht1: ["0F 18 /2", "Mb"],
} as const;

export const scalarRows: Readonly<Record<keyof typeof plainRows | `${"j" | "set" | "cmov"}${ConditionName}`, Row>> = {
  ...plainRows,
  ...forEachCondition("j", 0x80, "", "T"),
  ...forEachCondition("set", 0x90, "/0", "=Mb"),
  ...forEachCondition("cmov", 0x40, "Ww", "+Rw Mw"),
};

/** These have a VEX prefix on every processor. */
export const vexRows = {
  shlx: ["66 0F38 F7 Ww", "=Rw Mw Vw"],
  shrx: ["F2 0F38 F7 Ww", "=Rw Mw Vw"],
  sarx: ["F3 0F38 F7 Ww", "=Rw Mw Vw"],
  kmovw: ["0F 92", "=Rk Ud"],
  vzeroupper: ["0F 77", ""],
} as const;

/** These have a VEX prefix with AVX2, and an EVEX one with AVX-512. */
export const vectorRows = {
  vmovups: ["0F 10", "=Rv Mv"],
  "vmovups.store": ["0F 11", "Mv Rv"],
  vmovss: ["F3 0F 10", "=Rx Ux4"],
  vmovsd: ["F2 0F 10 w1", "=Rx Ux8"],
  "vmovss.store": ["F3 0F 11", "Ux4 Rx"],
  "vmovsd.store": ["F2 0F 11 w1", "Ux8 Rx"],
  vmovd: ["66 0F 6E", "=Rx Md"],
  vmovq: ["66 0F 6E W1", "=Rx Ur"],
  vpbroadcastb: ["66 0F38 78", "=Rv Mx1"],
  vpbroadcastw: ["66 0F38 79", "=Rv Mx2"],
  vbroadcastss: ["66 0F38 18", "=Rv Mx4"],
  vpbroadcastq: ["66 0F38 59 w1", "=Rv Mx8"],
  vpinsrb: ["66 0F3A 20", "=Rx Vx Md1 I"],
  vpinsrw: ["66 0F C4", "=Rx Vx Md2 I"],
  vpinsrd: ["66 0F3A 22", "=Rx Vx Md I"],
  vpinsrq: ["66 0F3A 22 W1", "=Rx Vx Mr I"],
  vinsertps: ["66 0F3A 21", "=Rx Vx Mx4 I"],
  vpextrb: ["66 0F3A 14", "=Md1 Rx I"],
  vpextrw: ["66 0F3A 15", "=Md2 Rx I"],
  vpextrd: ["66 0F3A 16", "=Md Rx I"],
  vpextrq: ["66 0F3A 16 W1", "=Mr Rx I"],
  vunpcklpd: ["66 0F 14 w1", "=Rv Vv Mv"],
  vpermilps: ["66 0F3A 04", "=Rv Mv I"],
  vpermd: ["66 0F38 36", "=Rv Vv Mv"],
  vpshufb: ["66 0F38 00", "=Rv Vv Mv"],
  vpmovsxbd: ["66 0F38 21", "=Rv Mq"],
  vpmovzxbd: ["66 0F38 31", "=Rv Mq"],
  vpmovsxwd: ["66 0F38 23", "=Rv Mh"],
  vpmovzxwd: ["66 0F38 33", "=Rv Mh"],
  vpmovsxdq: ["66 0F38 25", "=Rv Mh"],
  vpmovzxdq: ["66 0F38 35", "=Rv Mh"],

  vaddps: ["0F 58", "=Rv Vv Mv"],
  vmulps: ["0F 59", "=Rv Vv Mv"],
  vsubps: ["0F 5C", "=Rv Vv Mv"],
  vminps: ["0F 5D", "=Rv Vv Mv"],
  vdivps: ["0F 5E", "=Rv Vv Mv"],
  vmaxps: ["0F 5F", "=Rv Vv Mv"],
  vsqrtps: ["0F 51", "=Rv Mv"],
  vaddpd: ["66 0F 58 w1", "=Rv Vv Mv"],
  vmulpd: ["66 0F 59 w1", "=Rv Vv Mv"],
  vsubpd: ["66 0F 5C w1", "=Rv Vv Mv"],
  vminpd: ["66 0F 5D w1", "=Rv Vv Mv"],
  vdivpd: ["66 0F 5E w1", "=Rv Vv Mv"],
  vmaxpd: ["66 0F 5F w1", "=Rv Vv Mv"],
  vsqrtpd: ["66 0F 51 w1", "=Rv Mv"],
  vandps: ["0F 54", "=Rv Vv Mv"],
  vorps: ["0F 56", "=Rv Vv Mv"],
  vxorps: ["0F 57", "=Rv Vv Mv"],
  vfmadd213ps: ["66 0F38 A8", "+Rv Vv Mv"],
  vfmadd231ps: ["66 0F38 B8", "+Rv Vv Mv"],
  vucomiss: ["0F 2E", "Rx Mx4"],
  vucomisd: ["66 0F 2E w1", "Rx Mx8"],

  vcvtdq2ps: ["0F 5B", "=Rv Mv"],
  vcvttps2dq: ["F3 0F 5B", "=Rv Mv"],
  vcvtdq2pd: ["F3 0F E6", "=Rv Mh"],
  vcvtps2pd: ["0F 5A", "=Rv Mh"],
  vcvtpd2ps: ["66 0F 5A w1", "=Rh Mv"],
  vcvtss2sd: ["F3 0F 5A", "=Rx Vx Mx4"],
  vcvtsd2ss: ["F2 0F 5A w1", "=Rx Vx Mx8"],
  vcvtsi2ss: ["F3 0F 2A W1", "=Rx Vx Mr"],
  vcvtsi2sd: ["F2 0F 2A W1", "=Rx Vx Mr"],
  vcvttsd2si: ["F2 0F 2C W1", "=Rr Mx8"],

  vpaddw: ["66 0F FD", "=Rv Vv Mv"],
  vpaddd: ["66 0F FE", "=Rv Vv Mv"],
  vpaddq: ["66 0F D4 w1", "=Rv Vv Mv"],
  vpsubd: ["66 0F FA", "=Rv Vv Mv"],
  vpsubq: ["66 0F FB w1", "=Rv Vv Mv"],
  vpmulld: ["66 0F38 40", "=Rv Vv Mv"],
  vpabsd: ["66 0F38 1E", "=Rv Mv"],
  vpminsd: ["66 0F38 39", "=Rv Vv Mv"],
  vpminud: ["66 0F38 3B", "=Rv Vv Mv"],
  vpmaxsd: ["66 0F38 3D", "=Rv Vv Mv"],
  vpmaxud: ["66 0F38 3F", "=Rv Vv Mv"],
  vpslld: ["66 0F 72 /6", "=Vv Uv I"],
  vpsrld: ["66 0F 72 /2", "=Vv Uv I"],
  vpsrad: ["66 0F 72 /4", "=Vv Uv I"],
  vpsllq: ["66 0F 73 /6 w1", "=Vv Uv I"],
  vpsrlq: ["66 0F 73 /2 w1", "=Vv Uv I"],
  vpsllvd: ["66 0F38 47", "=Rv Vv Mv"],
  vpsrlvd: ["66 0F38 45", "=Rv Vv Mv"],
  vpsravd: ["66 0F38 46", "=Rv Vv Mv"],
  vpsllvq: ["66 0F38 47 W1", "=Rv Vv Mv"],
  vpsrlvq: ["66 0F38 45 W1", "=Rv Vv Mv"],
  vpmaddwd: ["66 0F F5", "=Rv Vv Mv"],
  vpmaddubsw: ["66 0F38 04", "=Rv Vv Mv"],
  vpdpbusd: ["66 0F38 50", "+Rv Vv Mv"],
  vpdpwssd: ["66 0F38 52", "+Rv Vv Mv"],
} as const;

export const avx2Rows = {
  vpand: ["66 0F DB", "=Rv Vv Mv"],
  vpor: ["66 0F EB", "=Rv Vv Mv"],
  vpxor: ["66 0F EF", "=Rv Vv Mv"],
  vroundps: ["66 0F3A 08", "=Rv Mv I"],
  vroundpd: ["66 0F3A 09", "=Rv Mv I"],
  vcmpps: ["0F C2", "=Rv Vv Mv I"],
  vcmppd: ["66 0F C2", "=Rv Vv Mv I"],
  vpcmpeqd: ["66 0F 76", "=Rv Vv Mv"],
  vpcmpeqq: ["66 0F38 29", "=Rv Vv Mv"],
  vpcmpgtd: ["66 0F 66", "=Rv Vv Mv"],
  vpcmpgtq: ["66 0F38 37", "=Rv Vv Mv"],
  vblendvps: ["66 0F3A 4A", "=Rv Vv Mv Lv"],
  vperm2f128: ["66 0F3A 06", "=Rv Vv Mv I"],
  vinsertf128: ["66 0F3A 18", "=Rv Vv Mx I"],
  vextractf128: ["66 0F3A 19", "=Mx Rv I"],
} as const;

export const avx512Rows = {
  vpandd: ["66 0F DB", "=Rv Vv Mv"],
  vpord: ["66 0F EB", "=Rv Vv Mv"],
  vpxord: ["66 0F EF", "=Rv Vv Mv"],
  vrndscaleps: ["66 0F3A 08", "=Rv Mv I"],
  vrndscalepd: ["66 0F3A 09 W1", "=Rv Mv I"],
  "vcmpps.mask": ["0F C2", "=Rk Vv Mv I"],
  "vcmppd.mask": ["66 0F C2 W1", "=Rk Vv Mv I"],
  vpcmpd: ["66 0F3A 1F", "=Rk Vv Mv I"],
  vpcmpud: ["66 0F3A 1E", "=Rk Vv Mv I"],
  vpcmpq: ["66 0F3A 1F W1", "=Rk Vv Mv I"],
  vpcmpuq: ["66 0F3A 1E W1", "=Rk Vv Mv I"],
  vpmovm2d: ["F3 0F38 38", "=Rv Uk"],
  vpmovd2m: ["F3 0F38 39", "=Rk Uv"],
  vblendmps: ["66 0F38 65", "=Rv Vv Mv"],
  vblendmpd: ["66 0F38 65 W1", "=Rv Vv Mv"],
  vshuff32x4: ["66 0F3A 23", "=Rv Vv Mv I"],
  vinsertf32x4: ["66 0F3A 18", "=Rv Vv Mx I"],
  vinsertf64x4: ["66 0F3A 1A W1", "=Rv Vv Mh I"],
  vextractf32x4: ["66 0F3A 19", "=Mx Rv I"],
  vpmovdb: ["F3 0F38 31", "=Mq Rv"],
  vpmovdw: ["F3 0F38 33", "=Mh Rv"],
  vpmullq: ["66 0F38 40 W1", "=Rv Vv Mv"],
} as const;

/** AMX. A tile's rows lie at an address whose index register is the distance between them. */
export const tileRows = {
  ldtilecfg: ["0F38 49 /0", "U0"],
  tilerelease: ["0F38 49 C0", ""],
  tilezero: ["F2 0F38 49", "Rt Z"],
  tileloadd: ["F2 0F38 4B", "Rt U0"],
  tilestored: ["F3 0F38 4B", "U0 Rt"],
  tdpbusd: ["66 0F38 5E", "Rt Ut Vt"],
} as const;

export type TileName = keyof typeof tileRows;
export type ScalarName = keyof typeof scalarRows | keyof typeof vexRows;
export type VectorName = keyof typeof vectorRows | keyof typeof avx2Rows | keyof typeof avx512Rows;
