import { expect, test } from "vitest";
import { Heap } from "../src/heap.ts";

function leaseOf(heap, bytes) {
  const lease = heap.lease();
  const [ports, arena] = ["ports", "arena"].map((purpose) => lease.scratch(purpose, bytes));
  return { ...lease, ports, arena };
}

test("modules share scratch space, so many shapes take little more than the largest", () => {
  const heap = new Heap();
  for (let bytes = 1000; bytes <= 100_000; bytes += 1000) {
    const { ports, arena } = leaseOf(heap, bytes);
    expect(Math.abs(ports - arena)).toBeGreaterThanOrEqual(bytes);
  }
  expect(heap.size).toBeLessThan(3 * 2 * 100_000);
});

test("a block lasts as long as any module uses it", () => {
  const heap = new Heap();
  const [first, second] = [leaseOf(heap, 4096), leaseOf(heap, 1024)];
  first.release();
  expect(heap.lease().block(64)).toBeGreaterThanOrEqual(second.arena + 4096);
  second.release();
  expect(heap.lease().block(64)).toBe(second.ports);
});

test("a heap that refused one module as too large still takes others", () => {
  const heap = new Heap();
  const huge = leaseOf(heap, 2 ** 31);
  expect(huge.commit).toThrow(/4 GB/);
  huge.release();
  leaseOf(heap, 2 ** 20).commit();
  expect(heap.memory.buffer.byteLength).toBeLessThan(2 ** 22);
});
