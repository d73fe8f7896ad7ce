import { fail } from "../../errors/index.ts";
import { arrayClassName, formatDims } from "../index.ts";
import { describeGiven } from "./given.ts";

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || arrayClassName(value) !== undefined;
}

/** An array whose memory is gone looks empty, but its methods throw. */
export function checkAttached(array: unknown, owner: string): void {
  if (!isList(array) || array.length !== 0) return;
  try {
    (array as unknown[]).at(0);
  } catch (error) {
    fail("StdError", `${owner} has an array that is detached: its buffer was transferred or has shrunk.`, error);
  }
}

export interface Flattened {
  readonly dims: readonly number[];
  /** The innermost arrays, in row-major order. */
  readonly rows: readonly ArrayLike<unknown>[];
}

/** Deeper nesting than this is an array that holds itself. */
const DEEPEST_NESTING = 1024;

/** Measures nested arrays, and refuses ragged ones. */
export function flatten(nested: ArrayLike<unknown>, owner: string): Flattened {
  const dims = [nested.length];
  let rows = [nested];
  while (rows.length > 0 && isList(rows[0][0])) {
    if (dims.length > DEEPEST_NESTING) fail("DimensionMismatch", `${owner} got an array that is nested without end.`);
    const { length } = rows[0][0];
    dims.push(length);
    rows = rows.flatMap((row) =>
      Array.from(row, (item) => {
        checkAttached(item, owner);
        if (isList(item) && item.length === length) return item;
        const came = isList(item) ? `a row of ${item.length}` : describeGiven(item);
        return fail(
          "DimensionMismatch",
          `${owner} got a ragged array: it starts as ${formatDims(dims)}, but has ${came} on axis ${dims.length - 1}.`,
        );
      }),
    );
  }
  return { dims, rows };
}
