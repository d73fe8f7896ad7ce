import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { examples } from "./example.ts";
import answers from "./iris-answers.json" with { type: "json" };

const lines = readFileSync(join(examples, "src/iris/flowers.jsonl"), "utf8").trim().split("\n");

/** Each flower's inputs, with scikit-learn's answer and the outputs that should match it. */
export const flowers = answers.map(({ label, probabilities }, i) => ({
  inputs: JSON.parse(lines[i]),
  label,
  probabilities,
  outputs: {
    output_label: { dtype: "string", dims: [1], data: [label] },
    output_probability: [
      Object.fromEntries(Object.entries(probabilities).map(([name, share]) => [name, expect.closeTo(share, 5)])),
    ],
  },
}));
