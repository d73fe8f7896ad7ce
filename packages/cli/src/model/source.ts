import { join } from "node:path";
import { type Limits, type ModelData, makeModelDataFromONNX, type Progress } from "@sardonyx/core";
import { constantsOf, quote } from "@sardonyx/core/kit";
import { digitsModel } from "@sardonyx/digits";
import { misuse } from "../errors.ts";
import { isInputFile } from "../read/index.ts";
import { formatAmount, formatShare } from "../terminal/format.ts";
import type { Terminal } from "../terminal/terminal.ts";

export interface SourceOptions {
  readonly limit?: readonly [string, number][];
}

/** Without a path, the embedded digit classifier. */
export function readModel(path: string | undefined, { limit }: SourceOptions, terminal: Terminal): Promise<ModelData> {
  if (path !== undefined && isInputFile(path) && !/\.pb$/i.test(path)) {
    misuse(`The model comes first, but ${quote(path)} is an input's file.`);
  }
  const onProgress = ({ file, loaded, total }: Progress): void =>
    terminal.progress(`Reading ${total ? formatShare(loaded / total) : formatAmount(loaded, "B")} of ${file}`);
  const limits: Partial<Limits> = Object.fromEntries(limit ?? []);
  return makeModelDataFromONNX(path ?? digitsModel, { limits, onProgress });
}

/** The model's own file and those of its weights. */
export function filesOf(path: string | undefined, { graph }: ModelData): string[] {
  const weights = Array.from(constantsOf(graph), ({ deferred }) =>
    deferred?.isReadable() ? deferred.file : undefined,
  );
  const paths = weights.flatMap((file) => (file === undefined ? [] : [join(file.directory, file.location)]));
  return [...new Set(path === undefined ? paths : [path, ...paths])];
}
