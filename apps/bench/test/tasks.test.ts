import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Draft, Graph, inputValue, tensorType } from "@sardonyx/core/kit";
import { expect, onTestFinished, test } from "vitest";
import { fileOf } from "../src/made-models.ts";
import { closeSound, closeValues, mostlyCloseValues, sameTokens } from "../src/tasks/checks.ts";
import { figuresOf } from "../src/tasks/figures.ts";
import { taskNames, tasks } from "../src/tasks/index.ts";
import { textShapes } from "../src/tasks/jobs/encoders.ts";
import { spectrogram } from "../src/tasks/spectrogram.ts";

const parts = (...values: number[]) => values.map((value) => Float32Array.of(value));
const tone = (bin: number, phase = 0) =>
  new Float32Array(65536).map((_, i) => Math.sin((2 * Math.PI * bin * i) / 1024 + phase));

test("the rate leaves out the first result, and counts every later pause", () => {
  const steps = [
    { units: 1, milliseconds: 900, compilations: 2 },
    { units: 1, milliseconds: 10, compilations: 0, cache: 51 },
    { units: 3, milliseconds: 490, compilations: 1, cache: 900 },
  ];
  expect(figuresOf({ steps })).toEqual({
    firstMs: 900,
    rate: 8,
    longestPauseMs: 490,
    compilations: 3,
    laterCompilations: 1,
    tokenAt50Ms: 10,
    tokenAt900Ms: 490,
  });
});

test("a tone lies in its bin and the two beside it", () => {
  const frame = [...spectrogram(tone(37), 256)].map(Math.round);
  expect(frame).toEqual(new Array(513).fill(0).toSpliced(36, 3, 128, 256, 128));
});

test("a sound may differ in phase, but not in pitch", () => {
  expect(closeSound(0.1)([tone(37, 1)], [tone(37)]).isRight).toBe(true);
  expect(closeSound(0.1)([tone(38)], [tone(37)]).isRight).toBe(false);
});

test("one wrong, missing or NaN result fails a check", () => {
  for (const answer of [parts(1, 2, 4), parts(1, 2), parts(1, Number.NaN, 3)]) {
    for (const check of [closeValues(0.1), sameTokens]) expect(check(answer, parts(1, 2, 3)).isRight).toBe(false);
  }
  expect(mostlyCloseValues(0.1)(parts(1, 2, 4), parts(1, 2, 3)).isRight).toBe(true);
  expect(mostlyCloseValues(0.1)(parts(1, 2, Number.NaN), parts(1, 2, 3)).isRight).toBe(false);
});

test("no size comes twice", () => {
  const shapes = textShapes({ calls: 500, mostBatch: 8, leastLength: 2, mostLength: 300 });
  expect(new Set(shapes.map(String)).size).toBe(500);
});

/** A chat model whose scores follow from the sum of its cache, so that a lost cache changes its tokens. */
function tinyChat(): Graph {
  const g = new Draft({ opset: 21 });
  const named = (op: string, inputs, name: string) => g.add({ op, opset: 21, inputs, outputNames: [name] }).outputs[0];
  const ids = inputValue("input_ids", tensorType("int64", ["batch", "new"]));
  const mask = inputValue("attention_mask", tensorType("int64", ["batch", "total"]));
  const past = inputValue("past_key_values.0.key", tensorType("float32", ["batch", "past"]));
  const joined = g.op("Concat", [past, g.op("Cast", [ids], { to: 1 })], { axis: 1 });
  const sum = g.op("ReduceSum", [g.op("Add", [joined, g.op("Cast", [mask], { to: 1 })])]);
  const wanted = g.op("Mod", [sum, g.scalar("float32", 7)], { fmod: 1 });
  const tokens = g.constant({ dtype: "float32", dims: [1, 1, 7], data: new Float32Array(7).map((_, i) => i) });
  const logits = named("Neg", [g.op("Abs", [g.op("Sub", [tokens, wanted])])], "logits");
  return new Graph({ inputs: [ids, mask, past], outputs: [logits, named("Identity", [joined], "present.0.key")] });
}

test("a task is checked against onnxruntime, and a contender that fails is listed with the reason", async () => {
  const root = mkdtempSync(join(tmpdir(), "sardonyx-tasks-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, "chat-fp32"));
  writeFileSync(join(root, "chat-fp32/model.onnx"), fileOf(tinyChat()));
  writeFileSync(join(root, "chat-fp32/inputs.json"), JSON.stringify({ turns: [[3, 1, 4]] }));
  const settings = { backends: ["jit", "absent"], engines: [], rounds: 1, threads: 1, long: false, chromium: false };
  const { text, brief, hasWrongAnswers } = await tasks(root, taskNames(root), settings);
  expect(text).toMatch(/jit \|.*same tokens/);
  expect(text).toMatch(/- chat-fp32 on absent: .*"absent"/);
  expect(brief).toMatch(/chat-fp32 .* same tokens/);
  expect(brief).toMatch(/chat-fp32 .* ms \(\d+ MB\) \| +fails/);
  expect(hasWrongAnswers).toBe(false);
}, 60_000);
