import { fail } from "../../errors/index.ts";
import type { Dim, Dims } from "../index.ts";
import { describeGiven } from "./given.ts";

function isDim(dim: unknown): dim is Dim {
  return dim === null || (typeof dim === "string" && dim !== "") || (Number.isSafeInteger(dim) && Number(dim) >= 0);
}

export function checkDims(dims: unknown, owner: string): Dims {
  if (!Array.isArray(dims))
    fail("DimensionMismatch", `${owner} has ${describeGiven(dims)} as dims, expected an array.`);
  return Array.from(dims, (dim: unknown) =>
    isDim(dim)
      ? dim
      : fail(
          "DimensionMismatch",
          `${owner} has ${describeGiven(dim)} in its dims, expected a whole number, a name or null.`,
        ),
  );
}
