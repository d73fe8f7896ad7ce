import { statSync } from "node:fs";
import { join } from "node:path";
import type { FolderSource } from "@sardonyx/conformance/node";
import { runProbe } from "./probe.ts";
import { formatNumber, formatRatio, type Report, table } from "./report.ts";

/** What reading each model into ModelData adds to the peak memory of a fresh process. */
export async function memory(cases: readonly FolderSource[]): Promise<Report> {
  const results = [];
  for (const { name, folder } of cases) {
    const path = join(folder, "model.onnx");
    const { addedBytes, milliseconds } = await runProbe("model-data", path);
    results.push({ name, fileBytes: statSync(path).size, addedBytes, milliseconds });
  }
  const rows = results.map(({ name, fileBytes, addedBytes, milliseconds }) => [
    name,
    ...[milliseconds, fileBytes / 1e6, addedBytes / 1e6].map(formatNumber),
    formatRatio(addedBytes / fileBytes),
  ]);
  return { text: table(["Model", "Read, ms", "File, MB", "Added to the peak, MB", "Of the file"], rows), results };
}
