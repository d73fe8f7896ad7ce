import * as ir from "@sardonyx/compiler/ir";
import { range } from "@sardonyx/core/kit";
import { expect, test } from "vitest";
import { agreementChecks, at, region } from "../../compiler/test/interpreter/agreement.ts";
import { instantiate } from "../src/loader.ts";
import { probeTarget } from "../src/probe.ts";
import { pushSigned, pushSignedBig, pushUnsigned } from "../src/wasm/bytes.ts";
import { writeModule } from "../src/wasm/index.ts";

const target = await probeTarget();

function write(routine) {
  const options = { ...target, addresses: { of: () => 0, pool: region.length }, sharedMemory: false, callbacks: [] };
  return writeModule(routine, options).module.encode();
}

test.each(agreementChecks(target, async (routine, memory) => (await instantiate(write(routine), memory)).run(0)))(
  "%s",
  (_, check) => check(),
);

test("numbers take as few bytes as they can", () => {
  expect([0, 127, 128, 2 ** 32 - 1].map((value) => pushUnsigned([], value))).toEqual([
    [0],
    [127],
    [128, 1],
    [255, 255, 255, 255, 15],
  ]);
  expect([63, 64, -64, -65].map((value) => pushSigned([], value))).toEqual([[63], [192, 0], [64], [191, 127]]);
  expect(pushSignedBig([], -(2n ** 63n))).toEqual([...Array(9).fill(128), 127]);
});

test("equal routines are one function", () => {
  const callee = (value) =>
    ir.RoutineBuilder.build("callee", [], (code) => range(50).map((i) => code.store(ir.int(value), at(i), "int8")));
  const sizeWith = (...values) =>
    write(ir.RoutineBuilder.build("test", [], (code) => values.map((value) => code.call(callee(value), [])))).length;
  expect(sizeWith(1, 1) - sizeWith(1)).toBe(2);
  expect(sizeWith(1, 2) - sizeWith(1)).toBeGreaterThan(200);
});
