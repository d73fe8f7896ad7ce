import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { expect, onTestFinished, test } from "vitest";
import { latencyReport } from "../src/latency/report.ts";
import { firstTableOf, readBlock } from "../src/record/blocks.ts";
import { checkRecordable, record } from "../src/record/index.ts";

const PAGE = `Before.
<!-- latency -->
Stale.
<!-- /latency -->
<!-- latency-2-threads -->
<!-- /latency-2-threads -->
<!-- latency-chromium -->
| Geometric mean | small float |
|---|--:|
| jit vs web | 8.00× |
<!-- /latency-chromium -->
After.
`;

function docsFolder() {
  const docs = mkdtempSync(join(tmpdir(), "sardonyx-record-"));
  onTestFinished(() => rmSync(docs, { recursive: true }));
  writeFileSync(join(docs, "benchmarks.md"), PAGE);
  return { docs, read: (file = "benchmarks.md") => readFileSync(join(docs, file), "utf8") };
}

const latency = (...args: string[]) =>
  new Command("latency")
    .argument("<folders...>")
    .option("-t, --threads <count>", "", Number, 1)
    .option("-f, --filter <regex>", "", (text) => new RegExp(text))
    .option("--json <file>")
    .exitOverride()
    .configureOutput({ writeErr() {} })
    .parse(["/home/me/models", ...args], { from: "user" });

function reportWith(nativeMs: number) {
  const settings = {
    backends: ["jit-native", "jit-native/avx2", "jit", "auto"],
    engines: ["onnxruntime-node", "onnxruntime-web"],
    unchecked: ["b"],
  };
  const samples = { "jit-native": [nativeMs], "jit-native/avx2": [1], jit: [3], auto: [2.5], "onnxruntime-web": [12] };
  const times = [
    { name: "a", group: "small float", samples, failures: { "onnxruntime-node": "Wrong answer: the output y is 2." } },
    { name: "b", group: "small float", samples: { ...samples, "onnxruntime-node": [4] }, failures: {} },
  ];
  return latencyReport("Node", times, settings);
}

test("a record replaces its own block, and names the processor and the command but no path", async () => {
  const { docs, read } = docsFolder();
  await record({ text: "Fresh, at $& 1.", results: [] }, latency("-f", "a|b", "--json", "/home/me/out.json"), docs);
  const block = readBlock(read(), "latency");
  expect(read()).toBe(PAGE.split("\nStale.\n").join(`\n\n${block}\n\n`));
  expect(block).toMatch(/^Fresh, at \$& 1\.\n\nNode \d+/);
  expect(block).toContain(cpus()[0].model.trim());
  expect(block).toContain("`npm run bench -- latency <folders> --filter 'a|b'`");
});

test("the recorded table sets each backend beside its engine, and marks what was wrong or unchecked", () => {
  const [, byModel] = reportWith(2).brief.split("\n\n");
  expect(firstTableOf(byModel).map((row) => row.join(" | "))).toEqual([
    "Model | onnxruntime-node, ms | jit-native | jit-native/avx2 | onnxruntime-web, ms | jit | auto's time ÷ the best",
    "**small float** |  |  |  |  |  | ",
    "a | wrong | 2.00 ms | 1.00 ms | 12.0 | 4.00× | 1.25",
    "b (unchecked) | 4.00 | 2.00× | 4.00× | 12.0 | 4.00× | 1.25",
  ]);
});

test("the chart has the recorded means of one thread, to one scale", async () => {
  const { docs, read } = docsFolder();
  await record(reportWith(2), latency(), docs);
  await record(reportWith(0.5), latency("-t", "2"), docs);
  expect(readBlock(read(), "latency-2-threads")).toContain("8.00× (1 of 2)");
  const chart = read("speed.svg");
  expect(chart.match(/[\d.]+×[^<]*/g)).toEqual(["2.00× (1 of 2)", "4.00×", "8.00×"]);
  const widths = Array.from(chart.matchAll(/<rect x=.* width="(\d+)"/g), ([, width]) => Number(width));
  expect(widths.map((width) => width / widths[0])).toEqual([1, 2, 4]);
});

test("a run that has no block is refused before it starts", () => {
  expect(() => checkRecordable(latency("-t", "3"), docsFolder().docs)).toThrow("<!-- latency-3-threads -->");
  expect(() => checkRecordable(latency("-t", "2"))).not.toThrow();
});
