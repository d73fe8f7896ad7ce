import { GraphBuilder, getOperator, listOperators } from "@sardonyx/core";
import { expect, test } from "vitest";
import { declareMethods } from "../../scripts/declare-methods.ts";
import { methodSpecs } from "../../src/builder/operator-methods.ts";
import { expectError } from "../support/models.ts";

test("the declared methods are those of the operator table", async () => {
  await expect(declareMethods()).toMatchFileSnapshot("../../src/builder/operator-methods.generated.ts");
});

test("each operator has a method of its own, which hides no other", () => {
  const g = new GraphBuilder();
  const names = methodSpecs().map(({ method }) => method);
  expect(new Set(names).size).toBe(names.length);
  expect(names.filter((name) => typeof g[name] !== "function" || Object.hasOwn(GraphBuilder.prototype, name))).toEqual(
    [],
  );
  expect(names).toEqual(
    expect.arrayContaining(["matMul", "lstm", "rmsNormalization", "pRelu", "gatherND", "scaler", "microsoftGelu"]),
  );
});

test("operators describe themselves in any opset", async () => {
  expect(listOperators()).toContainEqual(getOperator("com.microsoft.Gelu"));
  expect(getOperator("Gemm").inputs.map(({ name, optional }) => [name, optional])).toEqual([
    ["A", false],
    ["B", false],
    ["C", true],
  ]);
  expect(getOperator("Softmax").attributes).toEqual([{ name: "axis", type: "int", required: false, default: -1 }]);
  expect(getOperator("Softmax", 11).attributes[0].default).toBe(1);
  await expectError(() => getOperator("Softmx"), "UnsupportedOperator", '"Softmax"');
  await expectError(() => getOperator("Gelu", 13), "UnsupportedOperator", "opset 20");
});
