import type { ValueDescription } from "@sardonyx/core";
import { formatTensorType } from "./format.ts";
import type { Page } from "./page.ts";
import { shortened } from "./text.ts";

export function showSignature(
  page: Page,
  inputs: readonly ValueDescription[],
  outputs: readonly ValueDescription[],
): void {
  const rowOf = (value: ValueDescription): string[] => [
    shortened(value.name),
    value.type.startsWith("tensor(") ? formatTensorType(value) : value.type,
  ];
  page.heading("Inputs").table(inputs.map(rowOf));
  page.heading("Outputs").table(outputs.map(rowOf));
}
