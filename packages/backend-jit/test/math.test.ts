// The error bounds that the compiler's kernels/math.ts states. SARDONYX_MATH_STEP=1 tries every float32.
import { loadModel } from "@sardonyx/core";
import { describe, expect, test } from "vitest";
import { JIT, sketchModel, VARIANTS } from "./support.ts";

/** How far apart the bit patterns that are tried lie. A prime, so that they meet every last digit. */
const STEP = Number(process.env.SARDONYX_MATH_STEP ?? 2039);
const BATCH = 2 ** 19;

/** By the series whose terms are all positive. From 6 on it is 1 in float64. */
function erf(x) {
  if (!(Math.abs(x) < 6)) return Math.sign(x);
  let [term, sum] = [x, x];
  for (let n = 3; Math.abs(term) > 1e-17 * Math.abs(sum); n += 2) {
    term *= (2 * x * x) / n;
    sum += term;
  }
  return (2 / Math.sqrt(Math.PI)) * Math.exp(-x * x) * sum;
}

const bits = new DataView(new ArrayBuffer(4));
const UNITS = Array.from({ length: 256 }, (_, exponent) => 2 ** (Math.max(exponent, 1) - 150));

function unitsOff(actual, exact) {
  if (Object.is(actual, Math.fround(exact))) return 0;
  bits.setFloat32(0, exact);
  const units = Math.abs(actual - exact) / UNITS[(bits.getUint16(0) >> 7) & 0xff];
  return Number.isNaN(units) ? Infinity : units;
}

describe.each(VARIANTS)("with %j", (config) => {
  test.each([
    ["Exp", 1.5, Math.exp, 2e-38],
    ["Sigmoid", 3, (x) => 1 / (1 + Math.exp(-x)), 3e-39],
    ["Tanh", 3, Math.tanh, 0],
    ["Erf", 7, erf, 0],
    ["Log", 3, Math.log, 0],
  ])("%s is within %d units in the last place", async (op, bound, exactly, leastResult) => {
    const { data } = sketchModel((s) => ({ y: s.op(op, [s.input("float32", [BATCH])]) }));
    const model = await loadModel(data, { backend: JIT, config });
    const [x, y] = [model.getBuffer("input0"), model.getBuffer("y")];
    const patterns = new Uint32Array(x.buffer, x.byteOffset, BATCH);
    let worst = { units: 0, at: 0 };
    for (let first = 0; first < 2 ** 32; first += BATCH * STEP) {
      for (let i = 0; i < BATCH; i++) patterns[i] = first + i * STEP;
      if (first === 0 && STEP > 1) x.set([0, 1, -1, Infinity, -Infinity, NaN, 88.72283, 88.72284, 3.9, 2 ** -149]);
      model.runSync();
      for (let i = 0; i < BATCH; i++) {
        const exact = exactly(x[i]);
        const units = y[i] === 0 && exact >= 0 && exact < leastResult ? 0 : unitsOff(y[i], exact);
        if (units > worst.units) worst = { units, at: x[i] };
      }
    }
    expect(worst.units, `at ${worst.at}`).toBeLessThanOrEqual(bound);
  });

  test.each([
    ["Sin", Math.sin],
    ["Cos", Math.cos],
  ])("%s is within 2e-7 for any angle, and a small sine within 3 units", async (op, exactly) => {
    const { data } = sketchModel((s) => ({ y: s.op(op, [s.input("float32", [BATCH])]) }));
    const model = await loadModel(data, { backend: JIT, config });
    const [x, y] = [model.getBuffer("input0"), model.getBuffer("y")];
    const patterns = new Uint32Array(x.buffer, x.byteOffset, BATCH);
    const misses = [];
    for (let first = 0; first < 2 ** 32; first += BATCH * STEP) {
      for (let i = 0; i < BATCH; i++) patterns[i] = first + i * STEP;
      if (first === 0 && STEP > 1) x.set([0, -0, Infinity, NaN, 4096, 4097, Math.PI]);
      model.runSync();
      for (let i = 0; i < BATCH; i++) {
        const exact = exactly(x[i]);
        const isRelative = !Number.isFinite(x[i]) || (op === "Sin" && Math.abs(x[i]) < 1);
        if (isRelative ? unitsOff(y[i], exact) > 3 : !(Math.abs(y[i] - exact) <= 2e-7)) misses.push(x[i]);
      }
    }
    expect(misses.slice(0, 5)).toEqual([]);
  });
});
