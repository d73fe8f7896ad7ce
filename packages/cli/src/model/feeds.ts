import { existsSync } from "node:fs";
import type { ModelData, Value } from "@sardonyx/core";
import { fail, formatType, isFixed, quote, quoteAll } from "@sardonyx/core/kit";
import { isTensor, sampleTensor, withBatchOfOne } from "@sardonyx/core/tooling";
import { sampleDigit } from "@sardonyx/digits";
import { misnamed, splitAssignment } from "../arguments.ts";
import { misuse } from "../errors.ts";
import { isPicture, readInputFile, readInputText } from "../read/index.ts";
import type { WantedInput } from "../read/reader.ts";
import { formatTensorType } from "../terminal/format.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { filesOf, readModel } from "./source.ts";
import {
  howToFix,
  type Profile,
  pinnedFiles,
  planOf,
  readProfile,
  type TableOptions,
  targetOf,
  withInputs,
} from "./table.ts";

export type Feeds = Readonly<Record<string, Value>>;

/** A model with its inputs. */
export interface Job {
  readonly data: ModelData;
  /** With the dims of the feeds. */
  readonly profile: Profile;
  /** The feeds of each run. There are several when a file has more rows or frames than the input takes. */
  readonly runs: readonly Feeds[];
  /** The files that were read. */
  readonly sources: readonly string[];
  /** True when the embedded model runs on its own sample. */
  readonly isDemonstration: boolean;
}

function madeUp(target: WantedInput, { limits }: ModelData): Value {
  const { name, dtype } = target;
  const dims = withBatchOfOne(target.dims);
  if (dtype === null)
    misuse(`No values can be made up for ${quote(name)}, which is ${formatType(target.type)}. Give it a file.`);
  if (!isFixed(dims))
    misuse(
      `The input ${quote(name)} is ${formatTensorType(target)}. Give it a file, or fix its dims with ${howToFix([{ name, dims }])}.`,
    );
  return sampleTensor({ name, dtype, dims }, limits);
}

function failUnfed(unfed: readonly WantedInput[]): never {
  const shown = unfed.slice(0, 8).map(({ name, type }) => `\n  ${quote(name)} ${formatType(type)}`);
  const rest = unfed.length > shown.length ? `\n  and ${unfed.length - shown.length} more` : "";
  return misuse(
    `Nothing feeds these inputs:${shown.join("")}${rest}\nGive each as name=file or name=value, or add --random.`,
  );
}

/** An input with one value has it in every run. State has it only in the first, as its start. */
function runsOf(fed: ReadonlyMap<string, readonly Value[]>, states: ReadonlySet<string>): Feeds[] {
  const several = [...fed].filter(([, values]) => values.length !== 1);
  if (several.some(([, values]) => values.length !== several[0][1].length)) {
    const counts = several.map(([name, values]) => `${values.length} for ${quote(name)}`).join(", ");
    fail("DimensionMismatch", `The files hold unequal numbers of runs: ${counts}.`);
  }
  return Array.from({ length: several[0]?.[1].length ?? 1 }, (_, run) =>
    Object.fromEntries(
      [...fed].flatMap(([name, values]) => (run > 0 && states.has(name) ? [] : [[name, values[run % values.length]]])),
    ),
  );
}

/** Reads `[model] [inputs...]`. With `random`, an input that nothing feeds gets made-up values. */
export async function readJob(
  args: readonly string[],
  options: TableOptions & { random?: boolean },
  terminal: Terminal,
): Promise<Job> {
  const isEmbedded = args.length === 0 || (args.length === 1 && isPicture(args[0]));
  const [path, ...given] = isEmbedded ? [undefined, ...args] : args;
  const data = await readModel(path, options, terminal);
  const profile = await readProfile(data, options, terminal);
  const plan = planOf(data, profile);
  const targets = new Map(plan.inputs.filter(({ pinned }) => !pinned).map((input) => [input.name, targetOf(input)]));
  const states = new Set(plan.inputs.flatMap(({ name, feedback }) => (feedback === undefined ? [] : [name])));
  const fed = new Map<string, Value[]>();
  const unfed = (): WantedInput[] => [...targets.values()].filter(({ name }) => !fed.has(name) && !states.has(name));
  const note = (text: string): void => terminal.note(text);
  const sources = [...filesOf(path, data), ...pinnedFiles(data, options)];
  const files: string[] = [];
  for (const text of given as string[]) {
    const [name, source] = splitAssignment(text, new Set([...targets.keys(), ...plan.ignored])) ?? [];
    if (name === undefined || source === undefined) {
      files.push(text.includes("=") && !existsSync(text) ? misnamed(text, "an open input", targets.keys()) : text);
      continue;
    }
    const target = targets.get(name);
    if (fed.has(name)) misuse(`The input ${quote(name)} is given twice.`);
    if (target === undefined) note(`The outputs do not need ${quote(name)}.`);
    else fed.set(name, await readInputText(source, target, options, note));
    sources.push(source);
  }
  for (const file of files) {
    if (unfed().length === 0)
      misuse(`No input is left for ${quote(file)}. The model takes ${quoteAll(targets.keys()) || "none"}.`);
    terminal.progress(`Reading ${file}`);
    // The embedded model's scale is known, so there is nothing to tell about it.
    for (const entry of await readInputFile(file, unfed(), isEmbedded ? { scale: 1 / 255, ...options } : options, note))
      fed.set(...entry);
  }
  const isDemonstration =
    args.length === 0 && options.dim === undefined && options.input === undefined && targets.has("image");
  if (isDemonstration) fed.set("image", [sampleDigit]);
  const rest = unfed();
  if (rest.length > 0 && !options.random) failUnfed(rest);
  for (const target of rest) fed.set(target.name, [madeUp(target, data)]);
  if (rest.length > 0)
    note(
      `Made-up values feed ${quoteAll(rest.slice(0, 4).map(({ name }) => name))}${rest.length > 4 ? " and more" : ""}.`,
    );
  const sized = [...fed].flatMap(([name, [value]]) =>
    isTensor(value) && !states.has(name) ? [{ name, dims: value.dims }] : [],
  );
  return {
    data,
    profile: withInputs(profile, sized),
    runs: runsOf(fed, states),
    sources: [...sources, ...files],
    isDemonstration,
  };
}
