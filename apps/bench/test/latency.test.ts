import { expect, test } from "vitest";
import { latencyReport } from "../src/latency/report.ts";
import { interleave } from "../src/rounds.ts";
import { pairedRatio, summarize } from "../src/statistics.ts";

const settings = {
  backends: ["jit"],
  engines: ["onnxruntime-web"],
  threads: 1,
  pin: [],
  rounds: 3,
  turnMs: 1,
  warmUpMs: 1,
  unchecked: [],
};

test("the order of the contenders rotates, and each keeps its own samples", async () => {
  const order: string[] = [];
  const samples = await interleave(
    ["a", "b", "c"].map((name) => async () => order.push(name)),
    2,
  );
  expect(order.join("")).toBe("abcbca");
  expect(samples).toEqual([
    [1, 6],
    [2, 4],
    [3, 5],
  ]);
});

test("a slow spell widens the spread and leaves the ratio alone", () => {
  expect(pairedRatio([2, 20, 2, 20, 2], [1, 10, 1, 10, 10])).toBe(2);
  expect(summarize([9, 10, 11, 8, 12])).toEqual({ median: 10, spread: 0.2 });
});

test("a group's mean is geometric, and says how many of its cases it covers", () => {
  const times = (name: string, jit: number) => ({
    name,
    group: "small float",
    samples: { jit: [jit], "onnxruntime-web": [8] },
    failures: {},
  });
  const refused = {
    name: "c",
    group: "small float",
    samples: { "onnxruntime-web": [1] },
    failures: { jit: "No kernel." },
  };
  const { text } = latencyReport("Node", [times("a", 4), times("b", 1), refused], settings);
  expect(text).toContain("4.00× (least 2.00×, 2 of 3)");
  expect(text).toContain("- c on jit: No kernel.");
});
