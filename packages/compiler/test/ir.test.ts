import { expect, test } from "vitest";
import { checkRoutines, printRoutines } from "../src/inspect/index.ts";
import { add, advance, constant, dotBytes, int, laneOf, loadVector, RoutineBuilder } from "../src/ir/index.ts";
import { PLAIN_TARGET } from "./interpreter/backend.ts";

const [ones, halves] = [constant("int32[]", 1), constant("float32[]", 0.5)];
const routineOf = (write) =>
  RoutineBuilder.build("test", ["pointer", "int32"], (code, parameters) => write(code, ...parameters));

test("a loop lists the names from outside it that it sets, and may have its count at run time", () => {
  const routine = routineOf((code, pointer, count) => {
    const sum = code.let(halves);
    code.repeat(count, () => {
      const inner = code.let(
        loadVector("float32[]", { address: { pointer, offset: 16 }, stored: "float32", stride: 4, count: 3 }),
      );
      code.repeat(int(2), () => code.set(inner, add(inner, inner)));
      code.set(sum, add(sum, inner));
      code.set(pointer, advance(pointer, 12));
    });
  });
  checkRoutines(PLAIN_TARGET, routine);
  expect(printRoutines(routine)).toBe(`test0(p0, n1)
  v2: float32[] = 0.5
  repeat n1 carrying v2, p0
    v3: float32[] = float32[p0+16, 3:4]
    repeat 2 carrying v3
      v3 = add(v3, v3)
    v2 = add(v2, v3)
    p0 = advance(p0, 12)`);
});

function leak(code) {
  const inner = [];
  code.repeat(int(1), () => inner.push(code.let(ones)));
  code.let(inner[0]);
}

test.each([
  ["mixed operands", (code) => code.let(add(ones, halves)), "add makes no"],
  ["a lane past the last", (code) => code.let(laneOf(constant("int64[]", 0), 2)), "has 2 lanes"],
  ["a product that the target lacks", (code) => code.let(dotBytes(ones, ones, ones)), "multiplies bytes in one way"],
  [
    "floats stored as integers",
    (code, pointer) => code.store(halves, { pointer, offset: 0 }, "int16"),
    "held as int32",
  ],
  ["a name outside its block", leak, "within its block"],
  [
    "a call with too few operands",
    (code, pointer) =>
      code.call(
        routineOf(() => {}),
        [pointer],
      ),
    "every parameter",
  ],
])("the check refuses %s", (_, write, rule) => {
  expect(() => checkRoutines(PLAIN_TARGET, routineOf(write))).toThrow(rule);
});
