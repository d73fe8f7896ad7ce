import type { Value } from "@sardonyx/core";
import { fail, quote } from "@sardonyx/core/kit";
import { extensionOf, readWith } from "./files.ts";
import { fit } from "./fit.ts";
import { givenByJson } from "./json.ts";
import { parseJson } from "./json-syntax.ts";
import type { Reader, ReadOptions, WantedInput } from "./reader.ts";

// Each format's library loads only when a file needs it.
const FORMATS: readonly (readonly [extensions: readonly string[], load: () => Promise<Reader>])[] = [
  [
    [".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff"],
    async () => (await import("./image.ts")).readImage,
  ],
  [[".wav"], async () => (await import("./wav.ts")).readWav],
  [[".npy"], async () => (await import("./npy.ts")).readNpy],
  [[".pb"], async () => (await import("./pb.ts")).readPb],
  [[".json", ".jsonl", ".ndjson"], async () => (await import("./json.ts")).readJson],
  [[".csv", ".tsv", ".txt"], async () => (await import("./csv.ts")).readCsv],
];

function formatOf(path: string): (typeof FORMATS)[number] | undefined {
  return FORMATS.find(([extensions]) => extensions.includes(extensionOf(path)));
}

export function isInputFile(path: string): boolean {
  return formatOf(path) !== undefined;
}

export function isPicture(path: string): boolean {
  return formatOf(path) === FORMATS[0];
}

/** For the first of `targets`, or for those that the file names, the value of each run. */
export async function readInputFile(
  path: string,
  targets: readonly WantedInput[],
  options: ReadOptions,
  note: (text: string) => void,
): Promise<Map<string, Value[]>> {
  const known = FORMATS.flatMap(([extensions]) => extensions).join(", ");
  const [, load] =
    formatOf(path) ??
    fail("InvalidFilename", `${quote(path)} is of no known kind. An input's file ends in one of ${known}.`);
  const read = await load();
  return readWith(path, (bytes) => {
    const found = read(bytes, targets, options, (text) => note(`${path}: ${text}`));
    return new Map(
      targets.flatMap((target) => {
        const given = found.get(target.name);
        return given === undefined ? [] : [[target.name, fit(given, target)]];
      }),
    );
  });
}

/** What follows `name=`: a file, JSON, numbers parted by commas, or the text itself for an input of strings. */
export async function readInputText(
  text: string,
  target: WantedInput,
  options: ReadOptions,
  note: (text: string) => void,
): Promise<Value[]> {
  const isJson = /^\s*[[{"]/.test(text);
  const fitted = (json: unknown): Value[] => fit(givenByJson(json, target, options), target);
  if (!isJson && target.dtype === "string" && !isInputFile(text)) return fitted(text);
  if (isJson || /^([-+\d.e,\s]+|true|false|null|NaN|-?Infinity)$/.test(text)) {
    return fitted(parseJson(!isJson && text.includes(",") ? `[${text}]` : text));
  }
  return (await readInputFile(text, [target], options, note)).get(target.name) ?? [];
}
