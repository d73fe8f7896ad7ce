// Holds the code that a backend makes of each node of the IR to what the interpreter makes of that node. It needs no test
// runner, so that it can run under an emulator.
import assert from "node:assert/strict";
import { range } from "@sardonyx/core/kit";
import { bytePrimitives, signatures } from "../../src/inspect/index.ts";
import * as ir from "../../src/ir/index.ts";
import { fit, getterOf, setterOf } from "./elements.ts";
import { Interpreter } from "./interpret.ts";

/** It lies at address 0. */
export const region = { id: 0, dtype: "uint8", length: 3 * 2 ** 15, role: "scratch" };
export const at = (offset) => ({ pointer: ir.pointerInto(region, 0), offset });
const RESULTS = 1024;

const elementIn = (type) => (ir.isVector(type) ? ir.elementOf(type) : type);
const storedOf = (type) => elementIn(type).replace("bool", "int32");
const widthOf = (type) => (ir.isWide(type) ? 8 : 4);

const INTEGERS = [0, 1, -1, 7, -8, 31, 32, 65, 2 ** 31 - 1, -(2 ** 31), 2n ** 32n + 5n, 2n ** 63n - 1n, -(2n ** 63n)];
const FLOATS = [0, -0, 1, -1.5, 2.5, 0.5, -0.25, 3e9, -3e9, 1e20, Infinity, -Infinity, NaN];

function samplesOf(type, primitive, position) {
  const element = elementIn(type);
  if (element === "bool") return FLOATS.map((_, i) => Number(i % 3 === 0));
  // These are exact, whether they are rounded once or twice.
  if (primitive === "multiplyAdd") return FLOATS.map((_, i) => i - 4.5);
  if (primitive.endsWith("Bytes"))
    return INTEGERS.map(
      (_, i) => (Math.imul(0x01fd3f82, i + 1) & (position === 1 ? 0x3f3f3f3f : -1)) | (position === 1 ? 0xc0 : 0),
    );
  if (primitive === "reinterpret") return FLOATS.map((_, i) => fit[element](i * 3 - 12));
  const samples = (element.startsWith("float") ? FLOATS : INTEGERS).map(fit[element]);
  const divides = position === 1 && /^(div|rem)$/.test(primitive) && !element.startsWith("float");
  return divides ? samples.map((x) => (Math.abs(Number(x)) <= 1 ? fit[element](3) : x)) : samples;
}

const bytesOf = (view) => new Uint8Array(view.buffer, 0, view.byteLength);

/** `execute(routine, memory)` runs a routine on a WebAssembly memory. Gives the name and the function of each check. */
export function agreementChecks(target, execute) {
  const vectorBytes = 4 * target.lanes;
  const lanesOf = (type) => (ir.isVector(type) ? vectorBytes / widthOf(type) : 1);
  const checks = [];

  /** The memory after a routine has run, as code and in the interpreter. */
  async function runBoth(build, prepare) {
    const routine = ir.RoutineBuilder.build("test", [], build);
    const [memory, interpreter] = [new WebAssembly.Memory({ initial: 2 }), new Interpreter(target)];
    const views = [memory.buffer, interpreter.memoryOf(region).bytes.fill(0).buffer].map(
      (buffer) => new DataView(buffer, 0, region.length),
    );
    for (const view of views) prepare(view);
    await execute(routine, memory);
    interpreter.routine(routine)();
    return views;
  }

  function load(type, offset) {
    const stored = storedOf(type);
    const access = { address: at(offset), stored, stride: widthOf(type), count: lanesOf(type) };
    const value = ir.isVector(type)
      ? ir.loadVector(ir.vectorOf(stored), access)
      : ir.loadScalar(stored, at(offset), stored);
    return elementIn(type) === "bool" ? ir.notEqual(value, ir.constant(value.type, 0)) : value;
  }

  /** Tries `make` on every pair of samples. */
  async function expectAlike(type, operandTypes, make, primitive, count) {
    const places = range(FLOATS.length ** 2).map((i) => [
      i % FLOATS.length,
      Math.floor(i / FLOATS.length),
      (i * 5) % FLOATS.length,
    ]);
    const stored = storedOf(type);
    const build = (code) => {
      for (const [i, starts] of places.entries()) {
        const value = make(operandTypes.map((each, k) => load(each, 256 * k + starts[k] * widthOf(each))));
        const storable = ir.convert(value, ir.isVector(type) ? ir.vectorOf(stored) : stored);
        code.store(storable, at(RESULTS + vectorBytes * i), stored, widthOf(type), count);
      }
    };
    const views = await runBoth(build, (view) => {
      for (const [k, each] of operandTypes.entries()) {
        const samples = samplesOf(each, primitive, k);
        for (const i of range(32))
          setterOf(storedOf(each)).call(view, 256 * k + i * widthOf(each), samples[i % samples.length], true);
      }
    });
    const [actual, expected] = views.map((view) =>
      range((vectorBytes * places.length) / widthOf(type)).map((i) =>
        getterOf(stored).call(view, RESULTS + i * widthOf(type), true),
      ),
    );
    const wrong = actual.findIndex((x, i) => !Object.is(x, expected[i]));
    assert(
      wrong < 0,
      `${primitive} of ${operandTypes} to ${type}: ${actual[wrong]} at ${wrong}, not ${expected[wrong]}`,
    );
  }

  async function expectSameBytes(build) {
    const fill = (view) => bytesOf(view).set(range(RESULTS).map((i) => (i * 37 + 11) % 251));
    const [actual, expected] = (await runBoth(build, fill)).map(bytesOf);
    assert.equal(
      actual.findIndex((byte, i) => byte !== expected[i]),
      -1,
    );
    assert(actual.subarray(RESULTS).some(Boolean));
  }

  const own = bytePrimitives[target.byteProduct];
  for (const primitive of Object.keys(signatures)) {
    if (primitive === "advance" || (primitive.endsWith("Bytes") && !own.includes(primitive))) continue;
    checks.push([
      `${primitive}, on every type that it takes`,
      async () => {
        for (const [type, ...operands] of signatures[primitive]) {
          const most = Math.min(...[type, ...operands.filter(ir.isVector)].map(lanesOf));
          const count = primitive === "upperHalf" ? most / 2 : most;
          await expectAlike(type, operands, (values) => ir.applied(type, primitive, values), primitive, count);
          // A constant may become part of the instruction.
          if (operands.length !== 2 || /float|bool/.test(operands[1])) continue;
          for (const number of [4, 37]) {
            const make = ([x]) => ir.applied(type, primitive, [x, ir.constant(operands[1], number)]);
            await expectAlike(type, [operands[0]], make, primitive, count);
          }
        }
      },
    ]);
  }

  checks.push([
    "the remainder of the least integer over -1 is 0",
    () =>
      expectSameBytes((code) => {
        for (const [i, type] of ["int32", "int64", "int32[]", "int64[]"].entries()) {
          const bits = type.includes("64") ? 64 : 32;
          const [least, minusOne] = [-(2 ** (bits - 1)), -1].map((x) => code.let(ir.constant(type, x)));
          code.store(ir.add(ir.rem(least, minusOne), minusOne), at(RESULTS + 8 * i), `int${bits}`, bits / 8, 1);
        }
      }),
  ]);

  for (const primitive of ["add", "mul", "min", "max", "quickMax", "or"]) {
    checks.push([
      `lanes fold by ${primitive}`,
      async () => {
        for (const [type] of signatures[primitive].filter(([each]) => ir.isVector(each))) {
          for (const count of new Set([2, lanesOf(type)]))
            await expectAlike(type, [type], ([x]) => ir.foldLanes(primitive, x, count), primitive, count);
        }
      },
    ]);
  }

  for (const type of ["int32[]", "uint64[]", "float32[]", "float64[]"]) {
    checks.push([
      `lanes of ${type} are chosen by masks and taken apart`,
      async () => {
        const count = lanesOf(type);
        const makers = [
          ([a, b]) => ir.select(ir.less(a, b), a, b),
          ([a, b]) => ir.select(ir.lessOrEqual(a, b), a, ir.constant(type, 0)),
          ([a]) => ir.select(ir.firstLanes(1), a, ir.constant(type, -0)),
          ([a]) =>
            ir.fromLanes(
              range(count).map((lane) => (lane ? ir.laneOf(a, count - lane) : ir.constant(elementIn(type), -70))),
            ),
        ];
        for (const make of makers) await expectAlike(type, [type, type], make, "lanes", count);
      },
    ]);
  }

  for (const [stored, width] of Object.entries({ int8: 1, uint8: 1, int16: 2, uint16: 2, uint32: 4, int64: 8 })) {
    checks.push([
      `${stored} is loaded and stored at any stride and count`,
      () => {
        const held = width < 4 ? "int32" : stored;
        const type = ir.vectorOf(held);
        return expectSameBytes((code) => {
          const places = range(160).map((i) => RESULTS + 513 * (i + 1));
          const next = () => ({ pointer: ir.advance(at(0).pointer, places.pop()), offset: -64 });
          for (const stride of [width, 3 * width, -width, 0]) {
            for (const count of range(lanesOf(type), 1)) {
              const loaded = code.let(ir.loadVector(type, { address: at(201), stored, stride, count }));
              code.store(loaded, next(), held, widthOf(type), stride === 0 ? lanesOf(type) : count);
              code.store(loaded, next(), stored, stride, count);
            }
          }
          code.store(ir.gatherLanes(type, [at(90), at(3)], stored), next(), held, widthOf(type), 2);
          for (const to of [held, stored]) code.store(ir.loadScalar(held, at(5), stored), next(), to);
        });
      },
    ]);
  }

  checks.push([
    "thousands of constants stay right",
    () =>
      expectSameBytes((code) => {
        for (const i of range(5000)) code.store(ir.constant("int32[]", i), at(RESULTS + 16 * i), "int32", 4, 4);
      }),
  ]);

  checks.push([
    "loops take their counts at run time, none and negative ones too",
    () =>
      expectSameBytes((code) => {
        for (const [i, count] of [-1, 0, 1, 5].entries()) {
          const [given, rounds, doubled] = [count, 0, 1].map((start) => code.let(ir.int(start)));
          code.repeat(given, () => code.set(rounds, ir.add(rounds, ir.int(1))));
          code.while(ir.less(doubled, given), () => code.set(doubled, ir.add(doubled, doubled)));
          const keep = (value) => () => code.store(value, at(RESULTS + 4 * i), "int32");
          code.if(ir.less(rounds, ir.int(2)), keep(rounds), keep(ir.add(rounds, doubled)));
        }
      }),
  ]);

  checks.push([
    "more values than there are registers outlast loops, branches and calls",
    async () => {
      for (const seed of range(60)) await expectSameBytes((code) => writeTangle(code, seed, target.lanes));
    },
  ]);
  return checks;
}

/** Random statements on many variables, all of which are stored in the end. */
function writeTangle(code, seed, lanes) {
  let state = seed + 1;
  const below = (end) => {
    state = (state * 48271) % (2 ** 31 - 1);
    return state % end;
  };
  const pick = (items) => items[below(items.length)];
  const vectorAt = (offset) =>
    ir.loadVector("int32[]", { address: at(offset), stored: "int32", stride: 4, count: lanes });
  const callee = ir.RoutineBuilder.build("callee", ["int32", "int32"], (inner, [a, b]) =>
    inner.store(ir.add(ir.loadScalar("int32", at(0), "int32"), ir.sub(a, b)), at(0), "int32"),
  );
  const scalars = range(2 + below(40)).map((i) => code.let(ir.loadScalar("int32", at(4 * i), "int32")));
  const vectors = range(2 + below(45)).map((i) => code.let(vectorAt(4 * i)));
  function writeBlock(outer, depth) {
    const groups = outer.map((group) => [...group]);
    for (let left = 1 + below(10); left > 0; left--) {
      const group = pick(groups);
      const [a, b] = [pick(group), below(4) === 0 ? ir.constant(group[0].type, below(9)) : pick(group)];
      const value = below(6) === 0 ? pick(group) : pick([ir.add, ir.sub, ir.xor, ir.mul])(a, b);
      const inner = () => writeBlock(groups, depth + 1);
      const choice = below(depth < 3 ? 11 : 8);
      if (choice < 4) code.set(pick(group), value);
      else if (choice < 7) group.push(code.let(value));
      else if (choice === 7)
        below(3) === 0 ? code.call(callee, [pick(groups[0]), pick(groups[0])]) : code.set(a, value);
      else if (choice === 8) code.repeat(ir.and(pick(groups[0]), ir.int(3)), inner);
      else if (choice === 9) code.repeat(ir.int(2), inner);
      else code.if(ir.less(pick(groups[0]), pick(groups[0])), inner, below(2) === 0 ? inner : undefined);
    }
  }
  for (const _ of range(4)) writeBlock([scalars, vectors], 0);
  for (const [i, name] of [...scalars, ...vectors].entries())
    code.store(name, at(RESULTS + 64 * i), "int32", 4, ir.isVector(name.type) ? lanes : 1);
}
