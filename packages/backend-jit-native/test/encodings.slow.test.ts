// Every row of every table is encoded here and by GNU's assembler, from our own printing. The disassembler must read the
// two alike.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { range } from "@sardonyx/core/kit";
import { afterAll, expect, test } from "vitest";
import { fieldsOf, form } from "../src/arm64/forms.ts";
import { rows as armRows } from "../src/arm64/table.ts";
import { CodeBuffer } from "../src/code/code-buffer.ts";
import { instruction, label, memory, physical } from "../src/code/instructions.ts";
import { printAssembly } from "../src/code/print.ts";
import { evex, masked, scalar, tile, vex } from "../src/x86/forms.ts";
import { encodingOf } from "../src/x86/rows.ts";
import { avx2Rows, avx512Rows, scalarRows, tileRows, vectorRows, vexRows } from "../src/x86/table.ts";

const folder = mkdtempSync(join(tmpdir(), "sardonyx-encodings-"));
afterAll(() => rmSync(folder, { recursive: true }));

function expectAsAssembled(tools, header, flags, makeInstructions) {
  const start = label("start");
  const lines = [start, ...makeInstructions(start)];
  const tool = (name, ...operands) =>
    execFileSync(`${tools}-linux-gnu-${name}`, operands, { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 });
  const code = new CodeBuffer();
  code.assemble(lines);
  writeFileSync(join(folder, "ours.bin"), code.bytes);
  writeFileSync(join(folder, "theirs.s"), `${header}\n${printAssembly(lines)}\n`);
  tool("as", "theirs.s", "-o", "theirs.o");
  tool("objcopy", "-O", "binary", "-j", ".text", "theirs.o", "theirs.bin");
  // An assembler may choose a shorter form of the same instruction.
  const [ours, theirs] = ["ours.bin", "theirs.bin"].map((file) =>
    Array.from(
      tool("objdump", "-D", "-z", "-b", "binary", "--no-show-raw-insn", ...flags, file).matchAll(/^ *\w+:\t(.*)$/gm),
      ([, text]) => text.replace(/^(rex|\{evex\}) /, "").replace(/\s+/g, " "),
    ),
  );
  expect(ours.length).toBe(lines.length - 1);
  expect(ours.flatMap((text, i) => (text === theirs[i] ? [] : `${text} is not ${theirs[i]}`)).slice(0, 20)).toEqual([]);
}

const integer = (number) => physical("integer", number);
const OFFSETS = [0, 1, -4, 64, 127, 128, -8192, 8128, 8192, 0x12345678];

function x86Samples(name, row, prefixing, size, made, start) {
  const { slots } = encodingOf(name, row, prefixing, size, false);
  const isMemoryOnly = /^(lea|prefetch|vmovs[sd])/.test(name);
  return range(slots.length === 0 ? 1 : 32).map((n) => {
    const operands = slots.map(({ field, kind }, i) => {
      const number =
        (n * (2 * i + 1) + 5 * i) % (kind === "mask" ? 8 : kind === "vector" && prefixing === "evex" ? 32 : 16);
      const constant = { I: 2 + (n % 6), J: (n - 9) * 0x10001 || 300, Q: -(2n ** 40n) * BigInt(n + 1) + 1n, T: start }[
        field
      ];
      if (constant !== undefined) return constant;
      if (!(field === "M" || field === "U") || (!isMemoryOnly && (field === "U" || n % 3 === 0)))
        return physical("vector", number);
      const index = (7 * n) % 16;
      return memory(
        integer(n % 16),
        OFFSETS[n % OFFSETS.length],
        index === 4 || n % 5 === 0 ? undefined : integer(index),
      );
    });
    return instruction(made, ...operands);
  });
}

function tileSamples(name, [, slots]) {
  return range(slots === "" ? 1 : 16).map((n) => {
    const place = memory(integer(n), OFFSETS[n % OFFSETS.length], integer(n % 2 === 0 ? 2 : 9));
    const operands = slots.split(" ").map((slot, i) => (slot === "U0" ? place : physical("vector", (n + 3 * i) % 8)));
    return instruction(tile(name), ...operands);
  });
}

/** The sizes that an instruction has, of those that a prefix allows. */
function vectorSizes(name, sizes) {
  if (/64x4/.test(name)) return [64];
  return /128|32x4|vpermd/.test(name) ? sizes.slice(1) : sizes;
}

test("x86-64", () =>
  expectAsAssembled("x86_64", ".intel_syntax noprefix", ["-m", "i386:x86-64", "-M", "intel"], (start) => [
    ...Object.entries({ ...scalarRows, ...vexRows }).flatMap(([name, row]) =>
      (row[0].includes("Ww") ? [4, 8] : [4]).flatMap((size) =>
        x86Samples(name, row, "legacy", size, scalar(name, size), start),
      ),
    ),
    ...Object.entries({ ...vectorRows, ...avx2Rows }).flatMap(([name, row]) =>
      vectorSizes(name, [16, 32]).flatMap((size) => x86Samples(name, row, "vex", size, vex(name, size), start)),
    ),
    ...Object.entries({ ...vectorRows, ...avx512Rows }).flatMap(([name, row]) =>
      vectorSizes(name, [16, 32, 64]).flatMap((size) => x86Samples(name, row, "evex", size, evex(name, size), start)),
    ),
    ...Object.entries(tileRows).flatMap(([name, row]) => tileSamples(name, row)),
    ...["vblendmps", "vblendmpd", "vmovups.store", "vpmovdb", "vpmovdw"].flatMap((name) =>
      x86Samples(name, { ...vectorRows, ...avx512Rows }[name], "evex", 64, masked(name, 64), start),
    ),
  ]));

function armNumber(name, { size }, n) {
  if (size > 1) return size * (n % (name.endsWith("x") ? 4 : 2));
  if (/^(dup|ins|umov)/.test(name)) return n % (/[8x]$/.test(name) ? 2 : 4);
  return /^(sh|.sh|ext)/.test(name) ? 1 + (n % 15) : 131 * n;
}

test("Arm64", () =>
  expectAsAssembled("aarch64", ".arch armv8.2-a+dotprod", ["-m", "aarch64"], (start) =>
    Object.keys(armRows).flatMap((name) =>
      range(31).map((n) => {
        const operands = fieldsOf(name).map((field, i) => {
          const { kind, place } = field;
          if (kind === "m" || kind === "u")
            return memory(integer(n + 1), kind === "m" ? 136 * n * place : 16 * n - 250);
          return (
            { "#": armNumber(name, field, n), c: n % 14, "!": n % 14, t: start }[kind] ?? integer((n + 11 * i) % 31)
          );
        });
        return instruction(form(name), ...operands);
      }),
    ),
  ));
