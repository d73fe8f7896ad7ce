import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildGraph, makeModelData } from "sardonyx";
import { temporaryFolder } from "./example.ts";

/** Gives `y = x + trips`, after that many trips of a loop, each with a product to take time. */
export function slowModel() {
  const graph = buildGraph((g) => {
    const [x, trips] = [g.input("x", "float32", []), g.input("trips", "int64", [])];
    const square = Array.from({ length: 128 }, () => Array(128).fill(1 / 128));
    const {
      carried: [y, work],
    } = g.loop({ count: trips, carried: [x, g.add(g.mul(x, 0), square)] }, (_, sum, matrix) => ({
      carried: [g.add(sum, 1), g.matMul(matrix, square)],
    }));
    return { y: g.add(y, g.mul(g.reduceSum(work, undefined, { keepdims: 0 }), 0)) };
  });
  const path = join(temporaryFolder(), "slow.onnx");
  writeFileSync(path, makeModelData(graph).toONNX());
  return path;
}

/** More than any test waits for. */
export const ENDLESS = 9_000_000;
