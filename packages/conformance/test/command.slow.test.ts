import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeModelData } from "@sardonyx/core";
import { Draft, Graph, inputValue, tensorType } from "@sardonyx/core/kit";
import { hasChromium } from "@sardonyx/test-browser";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { findCases } from "../src/cases.ts";
import { withoutOverruled } from "../src/overruled.ts";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const root = mkdtempSync(join(tmpdir(), "conformance-"));
const suite = join(root, "suite");
const faulty = ["--backend", "faulty", "--import", pathOf("support/faulty-backend.ts")];

/** A TensorProto with the dims [1], the type float and four bytes of raw data. */
const oneFloat = (value) => Uint8Array.of(8, 1, 16, 1, 74, 4, ...new Uint8Array(Float32Array.of(value).buffer));

function conformance(...args) {
  const env = { ...process.env, SARDONYX_TEST_DATA: join(root, "absent") };
  const command = [...process.execArgv, pathOf("../src/main.ts"), ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8", env });
  return { status, text: stdout + stderr };
}

async function writeCase(folder, op, input, answer) {
  const x = inputValue("x", tensorType("float32", [1]));
  const graph = new Graph({ inputs: [x], outputs: [new Draft({ opset: 21 }).op(op, [x])] });
  const dataSet = join(folder, `test_${op}`, "test_data_set_0");
  mkdirSync(dataSet, { recursive: true });
  writeFileSync(join(dataSet, "../model.onnx"), await makeModelData(graph).toONNX());
  writeFileSync(join(dataSet, "input_0.pb"), oneFloat(input));
  writeFileSync(join(dataSet, "output_0.pb"), oneFloat(answer));
}

beforeAll(async () => {
  const answers = { Abs: 2.25, Ceil: 3, Exp: Math.exp(2.25), Floor: 2, Neg: -2.25, Sqrt: 1.5, Tanh: Math.tanh(2.25) };
  for (const [op, answer] of Object.entries(answers)) await writeCase(suite, op, 2.25, answer);
});

afterAll(() => rmSync(root, { recursive: true }));

describe("the conformance command", () => {
  it("tells the four results apart, and carries on after an exit or a hang", () => {
    const { status, text } = conformance(suite, ...faulty, "--timeout", "5");
    expect(text).toMatch(/crashed suite\/test_Ceil: .*undefined/);
    expect(text).toMatch(/refused suite\/test_Exp: UnsupportedOperator/);
    expect(text).toContain("crashed suite/test_Floor: There was no answer within 5 s.");
    expect(text).toMatch(/wrong suite\/test_Neg: .* expected -2.25/);
    expect(text).toContain("crashed suite/test_Sqrt: The process ended with the code 7.");
    expect(text).toContain("2 passed, 1 refused, 1 wrong, 3 crashed");
    expect(status).toBe(1);
  });

  it("records results, then fails only on those that are worse", () => {
    const list = join(root, "expected.json");
    const options = [suite, ...faulty, "--filter", "Abs|Exp|Neg", "--expected", list];
    expect(conformance(...options, "--update").status).toBe(0);
    const recorded = JSON.parse(readFileSync(list, "utf8"));
    expect(recorded).toEqual({ version: 1, suites: [], refused: ["suite/test_Exp"], wrong: ["suite/test_Neg"] });
    expect(conformance(...options, "--changes")).toEqual({
      status: 0,
      text: "1 passed, 1 refused, 1 wrong, 0 crashed\n",
    });

    writeFileSync(
      list,
      JSON.stringify({ version: 1, suites: [], refused: ["suite/test_Abs", "suite/test_Exp", "suite/test_Neg"] }),
    );
    const { status, text } = conformance(...options, "--changes");
    expect(text).toMatch(/^wrong suite\/test_Neg.*1 did better.*1 did worse/s);
    expect(status).toBe(1);
  });

  it.skipIf(!hasChromium)("runs cases in a page, and opens another after a hang", () => {
    const { status, text } = conformance(suite, ...faulty, "--browser", "--timeout", "10");
    expect(text).toContain("crashed suite/test_Floor: There was no answer within 10 s.");
    expect(text).toMatch(/wrong suite\/test_Neg: .* expected -2.25/);
    expect(text).toMatch(/crashed suite\/test_Sqrt: .*process is not defined/);
    expect(text).toContain("2 passed, 1 refused, 1 wrong, 3 crashed");
    expect(status).toBe(1);
  });

  it("skips a suite whose data is absent, with a notice", () => {
    expect(conformance("models")).toEqual({ status: 0, text: expect.stringMatching(/^Skipped the suite models/) });
  });

  it.each([
    [["nodes"], /"nodes" is neither a suite nor a folder/],
    [[suite, "--backend", "referense"], /did not start.*"reference"/s],
    [[suite, "--filter", "Conv"], /No case matches/],
    [["generated", "--seeds", "many"], /--seeds is "many"/],
  ])("refuses %j", (args, message) => {
    expect(conformance(...args)).toEqual({ status: 1, text: expect.stringMatching(message) });
  });
});

it("leaves out the older cases that a newer release corrected, and no others", async () => {
  const newer = join(root, "newer");
  const rewritten = { Abs: [2.25, 2.25], Ceil: [2.25, 2], Floor: [2.5, 2], Neg: [1, -1], Sqrt: [2.25, 1.500001] };
  for (const [op, [input, answer]] of Object.entries(rewritten)) await writeCase(newer, op, input, answer);
  const standing = await withoutOverruled(findCases(suite), newer);
  expect(standing.map(({ name }) => name.replace("suite/test_", ""))).toEqual(["Abs", "Exp", "Neg", "Sqrt", "Tanh"]);
});
