import { Random } from "@sardonyx/conformance";
import { elementCount, range } from "@sardonyx/core/kit";
import { describe, expect, test } from "vitest";
import { composeView } from "../src/fusion/compose.ts";
import { offsetsOf } from "../src/layout/orders.ts";
import {
  broadcast,
  coversRegion,
  denseView,
  insertAxes,
  permute,
  pick,
  reshape,
  slice,
  splitAxis,
} from "../src/program/view.ts";

const dense = (dims, order?, id = 0) =>
  denseView({ id, dtype: "float32", length: elementCount(dims), role: "scratch" }, dims, order);
/** Where each element of a view lies, in row-major order. */
const placesOf = (view) => Array.from(offsetsOf(view), (offset) => view.offset + offset);

test.each([
  ["a transpose", permute(dense([2, 3]), [1, 0]), [0, 3, 1, 4, 2, 5]],
  ["a backward slice", slice(dense([2, 3]), 1, 2, 2, -2), [2, 0, 5, 3]],
  ["a column", pick(dense([2, 3]), 1, 1), [1, 4]],
  ["a broadcast", broadcast(dense([2, 1]), [2, 2, 2]), [0, 0, 1, 1, 0, 0, 1, 1]],
  ["a split axis", permute(splitAxis(dense([6]), 0, [2, 3]), [1, 0]), [0, 3, 1, 4, 2, 5]],
  ["sliding windows", insertAxes(slice(dense([4]), 0, 0, 3), 1, [2], [1]), [0, 1, 1, 2, 2, 3]],
])("%s finds its elements", (_, view, places) => {
  expect(placesOf(view)).toEqual(places);
});

test("a view covers its region only if it reaches every element once", () => {
  const views = [
    dense([2, 3], [1, 0]),
    insertAxes(dense([6]), 0, [4]),
    slice(dense([6]), 0, 0, 5),
    slice(dense([6]), 0, 5, 6, -1),
  ];
  expect(views.map(coversRegion)).toEqual([true, true, false, false]);
});

/** A few transposes, slices and broadcasts of `view`. */
function disturbed(random, view) {
  return range(random.int(0, 3)).reduce((each) => {
    const axis = random.int(0, each.dims.length - 1);
    const [start, step] = [random.int(0, each.dims[axis] - 1), random.pick([1, 1, 2, -1])];
    const most = step > 0 ? Math.ceil((each.dims[axis] - start) / step) : start + 1;
    return random.pick([
      permute(each, random.shuffle(range(each.dims.length))),
      slice(each, axis, start, random.int(1, most), step),
      insertAxes(each, axis, [2]),
    ]);
  }, view);
}

/** Other dims with as many elements. */
const regrouped = (random, factors) =>
  random
    .shuffle(factors)
    .reduce(
      (dims, size) => (dims.length && random.chance() ? dims.with(-1, dims.at(-1) * size) : dims.concat(size)),
      [],
    );

describe("on random views", () => {
  const cases = range(600).map((seed) => new Random(`views ${seed}`));

  test("a reshape keeps every element in its place, or declines", () => {
    const reshaped = cases.flatMap((random) => {
      const view = disturbed(random, dense(random.ints(3, 1, 4)));
      const result = reshape(view, regrouped(random, view.dims));
      if (result !== undefined) expect(placesOf(result)).toEqual(placesOf(view));
      return result ?? [];
    });
    expect(reshaped.length).toBeGreaterThan(300);
    expect(reshape(permute(dense([2, 3]), [1, 0]), [6])).toBeUndefined();
  });

  test("a composed view reads what the copy between would have held, or there is none", () => {
    const composed = cases.flatMap((random) => {
      const source = disturbed(random, dense(random.ints(3, 1, 4), undefined, 1));
      const copy = dense(source.dims, random.shuffle(range(source.dims.length)));
      const reader = disturbed(random, dense(regrouped(random, source.dims)));
      const held = new Map(placesOf(copy).map((place, i) => [place, placesOf(source)[i]]));
      const result = composeView(reader, copy, source);
      if (result !== undefined)
        expect([result.region, placesOf(result)]).toEqual([
          source.region,
          placesOf(reader).map((place) => held.get(place)),
        ]);
      return result ?? [];
    });
    expect(composed.length).toBeGreaterThan(200);
    expect(composed.length).toBeLessThan(cases.length);
  });
});
