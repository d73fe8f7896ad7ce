// The script of a child process. It runs a small routine in the instruction set that it is given, and prints that
// set's name if every answer is right. A fault of the code can then crash only this process.
import { controlRegion } from "@sardonyx/compiler";
import * as ir from "@sardonyx/compiler/ir";
import { range } from "@sardonyx/core/kit";
import type { Callbacks, LoadedCode } from "@sardonyx/host";
import { nativeLoader } from "./loader.ts";
import type { InstructionSet } from "./system/processor.ts";
import { targetFor } from "./targets.ts";

const set = process.argv[2] as InstructionSet;
const { architecture, lanes, vectorRegisters, byteProduct } = targetFor(set, 0);
const ROW_WORDS = 32;
const row = (number: number): ir.Address => ({
  pointer: ir.pointerInto(controlRegion, 0),
  offset: 4 * ROW_WORDS * number,
});
const dot = { none: ir.dotPairs, saturating: ir.dotBytes, unsigned: ir.dotBytes, signed: ir.dotSignedBytes }[
  byteProduct
];
const ROUNDS = 3;

const band = ir.RoutineBuilder.build("band", ["int32", "int32", "int32", "int32"], (code, operands) => {
  for (const [i, operand] of operands.entries())
    code.store(operand, { ...row(4), offset: row(4).offset + 4 * i }, "int32");
});

const routine = ir.RoutineBuilder.build("check", ["int32"], (code, [rounds]) => {
  const words = code.let(ir.loadVector("int32[]", { address: row(0), stored: "int32", stride: 4, count: lanes }));
  const x = code.let(ir.convert(words, "float32[]"));
  // More sums than there are registers, which must outlast calls to C and to the host.
  const sums = range(vectorRegisters + 1).map((i) => code.let(ir.constant("float32[]", i)));
  code.repeat(rounds, () => {
    for (const sum of sums) code.set(sum, ir.multiplyAdd(x, x, sum));
  });
  code.share(band, ir.int(5), ir.int(6) as ir.IrValue as ir.Pointer, rounds);
  const power = code.let(ir.library("pow", [ir.constant("float64", 2), ir.constant("float64", 10)]));
  const total = sums.reduce<ir.Vector>((a, b) => ir.add(a, b), ir.constant("float32[]", 0));
  code.store(ir.convert(total, "int32[]"), row(1), "int32", 4, lanes - 1);
  code.store(dot(words, words, dot(words, words, words)), row(2), "int32", 4, lanes);
  code.store(ir.dotPairs(words, words, words), row(3), "int32", 4, lanes);
  code.result = ir.convert(power, "int32");
});

const count = vectorRegisters + 1;
const expected = [
  (x: number): number => (x === lanes - 1 ? 0 : count * ROUNDS * x * x + (count * (count - 1)) / 2),
  (x: number): number => 2 * x * x + x,
  (x: number): number => x * x + x,
  (x: number): number => [6, ROUNDS, 7, 5][x] ?? 0,
];

async function answersRight(): Promise<boolean> {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const words = new Int32Array(memory.buffer);
  words.set(range(lanes));
  const callbacks: Callbacks = { share: (job, bands, ports, round) => code.bands[job](ports, round, 7, bands) };
  const code: LoadedCode = await nativeLoader(architecture).load(
    routine,
    { of: () => 0, pool: 0 },
    { memory, isShared: false },
    callbacks,
  );
  return (
    code.run(ROUNDS) === 2 ** 10 &&
    expected.every((of, i) => range(lanes).every((x) => words[ROW_WORDS * (i + 1) + x] === of(x)))
  );
}

// CommonJS has no `await` at the top level.
void answersRight().then((isRight) => console.log(isRight ? set : "it gave a wrong answer"));
