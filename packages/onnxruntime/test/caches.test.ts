import "@sardonyx/backend-jit";
import "@sardonyx/backend-jit-native";
import { afterEach, describe, expect, test, vi } from "vitest";
import { dataOf } from "../../core/test/support/models.ts";
import { CacheStore } from "../../host/src/open/held-cache.ts";
import { InferenceSession, Tensor } from "../src/node.ts";

/** Two heads, each with a row of numbers that grows. */
const decoder = dataOf({
  inputs: { x: ["float32", [1, 2, "new", 1]], past_0: ["float32", [1, 2, "past", 1]] },
  nodes: [["joined = Concat(past_0, x)", { axis: 2 }], "sum = ReduceSum(joined)", "present_0 = Identity(joined)"],
  outputs: ["sum", "present_0"],
});

const rows = (values) =>
  new Tensor("float32", [...values, ...values.map((value) => 100 * value)], [1, 2, values.length, 1]);
const range = (count) => Array.from({ length: count }, (_, i) => i % 7);
const total = (values) => 101 * values.reduce((sum, value) => sum + value, 0);

async function open(provider) {
  const session = await InferenceSession.create(decoder.toONNX(), { executionProviders: [provider] });
  /** Appends a number to what `past` holds, which are the numbers `before`. */
  async function step(past, before, value) {
    const { sum, present_0 } = await session.run({ x: rows([value]), past_0: past });
    expect(sum.data[0]).toBe(total([...before, value]));
    return present_0;
  }
  /** The cache after each of the values. */
  async function converse(values) {
    const caches = [];
    for (const [i, value] of values.entries())
      caches.push(await step(caches.at(-1) ?? rows([]), values.slice(0, i), value));
    return caches;
  }
  return { session, step, converse };
}

function expectRows(tensor, values) {
  const { dims, size, data, location } = rows(values);
  expect([tensor.dims, tensor.size, tensor.location, tensor.data]).toEqual([dims, size, location, data]);
}

afterEach(() => void vi.restoreAllMocks());

test.each(["cpu", "jit", "jit-native"])(
  "on %s, a cache that nobody reads is not copied, in or out",
  async (provider) => {
    const { converse } = await open(provider);
    const [read, write] = ["read", "write"].map((method) => vi.spyOn(CacheStore.prototype, method));
    const caches = await converse(range(20));
    expect([read.mock.calls.length, write.mock.calls.length]).toEqual([0, 1]);
    expect(caches[19]).toBeInstanceOf(Tensor);
  },
);

test("the backend's memory is freed as conversations end", async () => {
  const { session, converse } = await open("jit");
  const resize = vi.spyOn(CacheStore.prototype, "resize");
  const inUse = () => [...new Set(resize.mock.contexts)].filter(({ capacity }) => capacity > 0).length;
  for (let i = 0; i < 10; i++) await converse(range(4));
  expect(inUse()).toBe(1);
  await session.release();
  expect(inUse()).toBe(0);
});

describe.each(["jit", "jit-native", "reference"])("on %s", (provider) => {
  test("every earlier cache keeps its value, as it outgrows its room, and after later conversations and a release", async () => {
    const { session, converse } = await open(provider);
    const caches = await converse(range(300));
    expectRows(caches[1], range(2));
    await converse([5, 5, 5, 5, 5]);
    expectRows(caches[280], range(281));
    const [last] = await converse([9]);
    await session.release();
    expectRows(caches[299], range(300));
    expectRows(last, [9]);
  });

  test("a cache can be continued in two ways, one after the other or at once", async () => {
    const { step, converse } = await open(provider);
    const [, shared] = await converse([1, 2]);
    const [left, right] = await Promise.all([3, 4].map((value) => step(shared, [1, 2], value)));
    const further = [await step(left, [1, 2, 3], 5), await step(right, [1, 2, 4], 6)];
    expectRows(further[0], [1, 2, 3, 5]);
    expectRows(further[1], [1, 2, 4, 6]);
    expectRows(left, [1, 2, 3]);
  });

  test("what the caller writes into a cache counts, there alone", async () => {
    const { step, converse } = await open(provider);
    const [first, second] = await converse([1, 2]);
    second.data.set(rows([7, 2]).data);
    expectRows(await step(second, [7, 2], 3), [7, 2, 3]);
    expectRows(first, [1]);
  });

  test("a cache serves another session, and outlives a run that fails", async () => {
    const [one, other] = [await open(provider), await open(provider)];
    const [, cache] = await one.converse([1, 2]);
    await expect(one.session.run({ x: new Tensor("float32", [1]), past_0: cache })).rejects.toThrow('"x"');
    expectRows(await other.step(await one.step(cache, [1, 2], 3), [1, 2, 3], 4), [1, 2, 3, 4]);
  });

  test("a cache is a tensor like any other", async () => {
    const { session, step, converse } = await open(provider);
    const [a, b, c] = await converse([1, 2, 3]);
    expect(await a.getData()).toEqual(rows([1]).data);
    expect(b.reshape([4]).data).toEqual(rows([1, 2]).data);
    c.dispose();
    await expect(step(c, [1, 2, 3], 4)).rejects.toThrow("disposed");
    expect(() => c.data).toThrow("disposed");
    const target = rows([0, 0]);
    await session.run({ x: rows([8]), past_0: a }, { present_0: target });
    expectRows(target, [1, 8]);
  });
});
