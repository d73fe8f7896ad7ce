import type { Dim, InputProfile, ModelData, VariableProfileTable } from "@sardonyx/core";
import { quote } from "@sardonyx/core/kit";
import {
  checkDType,
  checkTable,
  expandStatePatterns,
  type Plan,
  tableFromShorthand,
  withoutOptional,
} from "@sardonyx/core/tooling";
import type { Command } from "commander";
import { misnamed, namedSizes, repeated, splitAssignment, texts } from "../arguments.ts";
import { misuse } from "../errors.ts";
import { readInputText } from "../read/index.ts";
import type { ReadOptions, WantedInput } from "../read/reader.ts";
import type { Terminal } from "../terminal/terminal.ts";
import type { SourceOptions } from "./source.ts";

export interface TableOptions extends SourceOptions, ReadOptions {
  readonly dim?: readonly [string, number][];
  readonly input?: readonly string[];
  readonly output?: readonly string[];
  readonly pin?: readonly string[];
  readonly state?: readonly string[];
}

/** A profile table in the short form that `loadModel` takes. */
export interface Profile {
  readonly inputs: readonly InputProfile[];
  readonly outputs: readonly string[];
  readonly dims?: Readonly<Record<string, number>> | undefined;
}

export function declareTableOptions(command: Command, { state }: { state: boolean }): void {
  command
    .optionsGroup("The part of the model to use (each may be repeated):")
    .option("-d, --dim <name=size>", "fix a named dimension of the inputs", repeated(namedSizes))
    .option(
      "-i, --input <name[=[dtype:]dims]>",
      "set an input's dims; an inner value's name cuts the graph there",
      texts,
    )
    .option("--output <name>", "an output or any inner value (default: the file's outputs)", texts)
    .option("--pin <name=value>", "make an input a constant, from a value or a file", texts);
  if (state)
    command.option(
      "--state <input=output>",
      "feed an output back to an input after each run; * matches any text",
      texts,
    );
  command.option("--limit <name=number>", "raise a limit, such as tensorBytes", repeated(namedSizes));
}

/** `1,3,224,224`, `1x3x224x224`, `uint8:batch,3` or, as the command prints types, `uint8[batch,?]`. */
function parseType(name: string, text: string): InputProfile {
  const [, dtype, list] = /^(?:([a-z]\w*)(?::|(?=\[)))?\[?(.*?)\]?$/s.exec(text) ?? [];
  const parseDim = (dim: string): Dim => {
    if (dim === "?" || dim === "-1") return null;
    if (/^\d{1,15}$/.test(dim)) return Number(dim);
    return /^[\p{L}_]/u.test(dim)
      ? dim
      : misuse(`The dims of ${quote(name)} have ${quote(dim)}, expected a size, a name or "?".`);
  };
  const parts = list.split(/^[\dx]+$/.test(list) ? "x" : ",").map((dim) => dim.trim());
  const dims = list !== "" ? parts.map(parseDim) : text.endsWith("]") ? [] : undefined;
  return { name, dims, dtype: dtype === undefined ? undefined : checkDType(dtype, `The input ${quote(name)}`) };
}

export function tableOf(data: ModelData, profile: Profile): VariableProfileTable {
  return tableFromShorthand(data, profile);
}

export function planOf(data: ModelData, profile: Profile): Plan {
  return checkTable(tableOf(data, profile)).plan;
}

export function targetOf({ name, type }: Pick<WantedInput, "name" | "type">): WantedInput {
  const inner = withoutOptional(type);
  return inner.kind === "tensor"
    ? { name, type, dtype: inner.dtype, dims: inner.dims }
    : { name, type, dtype: null, dims: null };
}

export function withInputs(profile: Profile, changes: readonly InputProfile[]): Profile {
  const inputs = new Map(profile.inputs.map((input) => [input.name, input]));
  for (const change of changes) inputs.set(change.name, { ...inputs.get(change.name), ...change });
  return { ...profile, inputs: [...inputs.values()] };
}

/** The options as a profile. An output that feeds state is left out unless it is asked for. */
export async function readProfile(data: ModelData, options: TableOptions, terminal: Terminal): Promise<Profile> {
  const values = data.graph.valuesByName;
  const split = (flag: string, text: string): [string, string] => {
    if (values.has(text)) misuse(`${flag} takes name=value, but got only the name ${quote(text)}.`);
    return splitAssignment(text, values) ?? misnamed(text, "a value", values.keys());
  };
  const typed = (options.input ?? []).map((text) =>
    values.has(text) ? { name: text } : parseType(...split("--input", text)),
  );
  const pins = (options.pin ?? []).map((pin) => split("--pin", pin));
  const patterns = { has: (name: string): boolean => name.includes("*") };
  const given = (options.state ?? [])
    .map((text) => splitAssignment(text, values) ?? splitAssignment(text, patterns) ?? split("--state", text))
    .map(([name, feedback]) => ({ name, feedback }));
  // A pattern passes over a pinned input, but takes one that `--input` only gives dims to.
  const states = expandStatePatterns(data.graph, [...pins.map(([name]) => ({ name })), ...given]).slice(pins.length);
  const unfed = data.outputs
    .map(({ name }) => name)
    .filter((name) => !states.some(({ feedback }) => feedback === name));
  const outputs = options.output ?? (unfed.length > 0 ? unfed : data.outputs.map(({ name }) => name));
  const dims = options.dim && Object.fromEntries(options.dim);
  let profile = withInputs({ inputs: [], outputs: [...new Set(outputs)], dims }, typed);
  for (const [name, text] of pins) {
    const { inputs } = planOf(data, withInputs(profile, [{ name }]));
    const target = targetOf(inputs.find((input) => input.name === name) ?? data.graph.value(name));
    const [value, ...more] = await readInputText(text, target, options, (note) => terminal.note(note));
    if (more.length > 0) misuse(`--pin gives ${quote(name)} the values of ${more.length + 1} runs, expected one.`);
    profile = withInputs(profile, [{ name, value }]);
  }
  return withInputs(profile, states);
}

/** The options that would fix these inputs' open dims. */
export function howToFix(open: readonly Pick<WantedInput, "name" | "dims">[]): string {
  const shellWord = (text: string): string => (/^[\w./:-]+$/.test(text) ? text : quote(text));
  const options = open.flatMap(({ name, dims }) =>
    dims === null || dims.includes(null)
      ? [
          `--input ${shellWord(name)}=${dims?.map((dim) => (typeof dim === "number" ? dim : "<size>")).join(",") ?? "<dims>"}`,
        ]
      : dims.flatMap((dim) => (typeof dim === "string" ? [`--dim ${shellWord(dim)}=<size>`] : [])),
  );
  return [...new Set(options)].slice(0, 6).join(" ");
}

/** What `--pin` may have read from. */
export function pinnedFiles({ graph }: ModelData, { pin = [] }: TableOptions): string[] {
  return pin.flatMap((text) => splitAssignment(text, graph.valuesByName)?.[1] ?? []);
}
