import { compareValues, Random } from "@sardonyx/conformance";
import { loadModel, makeModelData } from "@sardonyx/core";
import { Draft, Graph, inputValue, tensorType } from "@sardonyx/core/kit";
import { expect, test } from "vitest";
import { JIT } from "./support.ts";

test.each([5, 520])("CDist among %i points that lie far from the origin keeps their small distances", async (count) => {
  const points = new Random("points").tensor("float32", [count, 64], [1000, 1001]);
  const [draft, x] = [new Draft({ opset: 21 }), inputValue("x", tensorType("float32", ["n", 64]))];
  const y = draft.op("com.microsoft.CDist", [x, draft.constant(points)], { metric: "euclidean" });
  const data = makeModelData(new Graph({ inputs: [x], outputs: [y] }));
  const [actual, expected] = await Promise.all(
    [JIT, "reference"].map(
      async (backend) => (await (await loadModel(data, { backend })).infer({ x: points }))[y.name],
    ),
  );
  expect(compareValues(actual, expected, { scale: "largest", relative: 1e-4, absolute: 0 })).toBeUndefined();
});
