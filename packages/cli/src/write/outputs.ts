import type { Value } from "@sardonyx/core";
import { extensionOf } from "../read/files.ts";
import { plainValues, toJson } from "../terminal/json.ts";
import type { Ranking } from "./ranking.ts";

export const OUTPUT_EXTENSIONS: readonly string[] = [".npy", ".json", ".csv"];

/** The files that hold a run's outputs, in the format that the path's extension names. */
export async function outputFiles(
  path: string,
  outputs: ReadonlyMap<string, Value>,
  rankings: ReadonlyMap<string, Ranking>,
): Promise<ReadonlyMap<string, string | Uint8Array>> {
  if (extensionOf(path) === ".npy") return (await import("./npy.ts")).npyFiles(path, outputs);
  if (extensionOf(path) === ".csv") return new Map([[path, (await import("./csv.ts")).toCsv(outputs, rankings)]]);
  return new Map([[path, toJson(plainValues(outputs))]]);
}
