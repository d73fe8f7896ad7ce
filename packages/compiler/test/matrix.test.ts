import { expect, test } from "vitest";
import { printRoutines } from "../src/inspect/print-routines.ts";
import { INTERPRETER } from "./interpreter/backend.ts";
import { expectRightSums, MATRIX_CASES } from "./matrix-cases.ts";

const target = { lanes: 16, vectorRegisters: 32, byteProduct: "unsigned", hasMatrixUnit: true, cacheBytes: 4096 };

test.each(MATRIX_CASES)("a target with a matrix unit is exact on %s", async (_, build, usesUnit, open) => {
  let routines = "";
  const observe = ({ entry }) => {
    if (entry) routines += printRoutines(entry);
  };
  await expectRightSums(build, open, {
    backend: INTERPRETER,
    config: { target, open: open !== undefined },
    resources: { observe },
  });
  expect(routines.includes("matrix add")).toBe(usesUnit);
});
