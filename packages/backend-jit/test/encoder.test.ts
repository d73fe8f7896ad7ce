// Holds the WebAssembly that each node of the IR becomes to what the interpreter makes of that node.
import { signatures } from "@sardonyx/compiler/inspect";
import * as ir from "@sardonyx/compiler/ir";
import { range } from "@sardonyx/core/kit";
import { describe, expect, test } from "vitest";
import { fit, getterOf, setterOf } from "../../compiler/test/interpreter/elements.ts";
import { Interpreter } from "../../compiler/test/interpreter/interpret.ts";
import { instantiate } from "../src/loader.ts";
import { probeTarget } from "../src/probe.ts";
import { pushSigned, pushSignedBig, pushUnsigned } from "../src/wasm/bytes.ts";
import { writeModule } from "../src/wasm/index.ts";
import { POOL_BYTES } from "../src/wasm/pool.ts";

const target = await probeTarget();
const region = { id: 0, dtype: "uint8", length: 2 ** 15, role: "scratch" };
const at = (offset) => ({ pointer: ir.pointerInto(region, 0), offset });
const RESULTS = 1024;

const elementIn = (type) => (ir.isVector(type) ? ir.elementOf(type) : type);
const storedOf = (type) => elementIn(type).replace("bool", "int32");
const widthOf = (type) => (ir.isWide(type) ? 8 : 4);
const lanesOf = (type) => (ir.isVector(type) ? 16 / widthOf(type) : 1);

function write(routine) {
  const options = { ...target, addresses: { of: () => 0, pool: region.length }, sharedMemory: false, callbacks: [] };
  return writeModule(routine, options).module.encode();
}

/** The memory after a routine has run, as WebAssembly and in the interpreter. */
async function runBoth(build, prepare) {
  const routine = ir.RoutineBuilder.build("test", [], build);
  const [memory, interpreter] = [new WebAssembly.Memory({ initial: 1 }), new Interpreter(target)];
  const views = [memory.buffer, interpreter.memoryOf(region).bytes.fill(0).buffer].map(
    (buffer) => new DataView(buffer, 0, region.length),
  );
  for (const view of views) prepare(view);
  (await instantiate(write(routine), memory)).run(0);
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

const INTEGERS = [0, 1, -1, 7, -8, 31, 32, 65, 2 ** 31 - 1, -(2 ** 31), 2n ** 32n + 5n, 2n ** 63n - 1n, -(2n ** 63n)];
const FLOATS = [0, -0, 1, -1.5, 2.5, 0.5, -0.25, 3e9, -3e9, 1e20, Infinity, -Infinity, NaN];

function samplesOf(type, primitive, position) {
  const element = elementIn(type);
  if (element === "bool") return FLOATS.map((_, i) => Number(i % 3 === 0));
  // These are exact, whether they are rounded once or twice.
  if (primitive === "multiplyAdd") return FLOATS.map((_, i) => i - 4.5);
  if (primitive === "dotBytes")
    return INTEGERS.map(
      (_, i) => (Math.imul(0x01fd3f82, i + 1) & (position === 1 ? 0x3f3f3f3f : -1)) | (position === 1 ? 0xc0 : 0),
    );
  if (primitive === "reinterpret") return FLOATS.map((_, i) => fit[element](i * 3 - 12));
  const samples = (element.startsWith("float") ? FLOATS : INTEGERS).map(fit[element]);
  const divides = position === 1 && /^(div|rem)$/.test(primitive) && !element.startsWith("float");
  return divides ? samples.map((x) => (Math.abs(Number(x)) <= 1 ? fit[element](3) : x)) : samples;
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
      code.store(storable, at(RESULTS + 16 * i), stored, widthOf(type), count);
    }
  };
  const views = await runBoth(build, (view) => {
    for (const [k, each] of operandTypes.entries()) {
      const samples = samplesOf(each, primitive, k);
      for (const i of range(16))
        setterOf(storedOf(each)).call(view, 256 * k + i * widthOf(each), samples[i % samples.length], true);
    }
  });
  const [actual, expected] = views.map((view) =>
    range((16 * places.length) / widthOf(type)).map((i) =>
      getterOf(stored).call(view, RESULTS + i * widthOf(type), true),
    ),
  );
  expect(actual, `${primitive} of ${operandTypes} to ${type}`).toEqual(expected);
}

const skipped = ["advance", ...(target.multipliesBytes ? [] : ["dotBytes"])];

test.each(Object.keys(signatures).filter((primitive) => !skipped.includes(primitive)))(
  "%s, on every type that it takes",
  async (primitive) => {
    for (const [type, ...operands] of signatures[primitive]) {
      const count = primitive === "upperHalf" ? 2 : Math.min(...[type, ...operands.filter(ir.isVector)].map(lanesOf));
      await expectAlike(type, operands, (values) => ir.applied(type, primitive, values), primitive, count);
    }
  },
);

test.each(["add", "mul", "min", "max", "quickMax", "or"])("lanes fold by %s", async (primitive) => {
  for (const [type] of signatures[primitive].filter(([each]) => ir.isVector(each))) {
    for (const count of new Set([2, lanesOf(type)]))
      await expectAlike(type, [type], ([x]) => ir.foldLanes(primitive, x, count), primitive, count);
  }
});

test.each(["int32[]", "uint64[]", "float32[]", "float64[]"])(
  "lanes of %s are chosen by masks and taken apart",
  async (type) => {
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
);

describe("memory", () => {
  const bytesOf = (view) => new Uint8Array(view.buffer, 0, view.byteLength);
  const fill = (view) => bytesOf(view).set(range(RESULTS).map((i) => (i * 37 + 11) % 251));

  async function expectSameBytes(build) {
    const [actual, expected] = await runBoth(build, fill);
    expect(Buffer.from(bytesOf(actual)).equals(bytesOf(expected))).toBe(true);
    expect(bytesOf(actual).subarray(RESULTS).some(Boolean)).toBe(true);
  }

  test.each([
    ["int8", 1],
    ["uint8", 1],
    ["int16", 2],
    ["uint16", 2],
    ["uint32", 4],
    ["int64", 8],
  ])("%s is loaded and stored at any stride and count", (stored, width) => {
    const held = width < 4 ? "int32" : stored;
    const type = ir.vectorOf(held);
    return expectSameBytes((code) => {
      const places = range(64).map((i) => RESULTS + 128 * (i + 1));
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
  });

  test("constants stay right when the pool is full", () =>
    expectSameBytes((code) => {
      for (const i of range(POOL_BYTES / 16 + 9))
        code.store(ir.constant("int32[]", i), at(RESULTS + 16 * i), "int32", 4, 4);
    }));

  test("loops take their counts at run time, none and negative ones too", () =>
    expectSameBytes((code) => {
      for (const [i, count] of [-1, 0, 1, 5].entries()) {
        const [given, rounds, doubled] = [count, 0, 1].map((start) => code.let(ir.int(start)));
        code.repeat(given, () => code.set(rounds, ir.add(rounds, ir.int(1))));
        code.while(ir.less(doubled, given), () => code.set(doubled, ir.add(doubled, doubled)));
        const keep = (value) => () => code.store(value, at(RESULTS + 4 * i), "int32");
        code.if(ir.less(rounds, ir.int(2)), keep(rounds), keep(ir.add(rounds, doubled)));
      }
    }));
});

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
