import { type JsonObject, listBackends } from "@sardonyx/core";
import { isJsonObject, quote } from "@sardonyx/core/kit";
import { checkBackendName, findBackend, parseConfigOf } from "@sardonyx/core/tooling";
import type { Command } from "commander";
import { count, texts } from "../arguments.ts";
import { misuse } from "../errors.ts";
import { parseJson } from "../read/json-syntax.ts";

export interface BackendOptions {
  readonly backend?: readonly string[];
  readonly threads?: number;
}

export interface Choice {
  readonly backend: string;
  readonly config: JsonObject;
  /** As the user wrote it. */
  readonly label: string;
}

export function declareBackendOptions(command: Command, description: string): void {
  command
    .option("-b, --backend <name[=config]>", description, texts)
    .option("--threads <count>", "for each backend that has threads", count);
}

/** The backends that run nodes by themselves, whether they can here or not. */
export async function listEngines(): ReturnType<typeof listBackends> {
  return (await listBackends()).filter(({ name }) => name !== "auto" && name !== "composite");
}

/** The choice with these settings under its own, or nothing if its backend has no such keys. */
export async function withSettings(choice: Choice, settings: JsonObject): Promise<Choice | undefined> {
  const config = { ...settings, ...choice.config };
  try {
    parseConfigOf(await findBackend(choice.backend), config);
    return { ...choice, config };
  } catch {
    return undefined;
  }
}

/** `jit,wasm`, or one name with its config: `jit={relaxedSimd:false}`. */
function parseChoices(text: string): Choice[] {
  const [, name, json] = /^([^=]*)=(.*)$/s.exec(text) ?? [];
  if (name === undefined)
    return text.split(",").map((label) => ({ backend: checkBackendName(label), config: {}, label }));
  const config = /^\s*\{/.test(json) ? parseJson(json) : undefined;
  if (!isJsonObject(config))
    misuse(`The config of ${quote(name)} must be an object in quotes, as in -b '${name}={threads: 2}'.`);
  return [{ backend: checkBackendName(name), config, label: text }];
}

/** Those that the options name, or else `fallback`, which is by default every one that is available. */
export async function chooseBackends({ backend, threads }: BackendOptions, fallback?: string): Promise<Choice[]> {
  const named =
    backend ??
    (fallback ? [fallback] : (await listEngines()).flatMap(({ name, available }) => (available ? [name] : [])));
  const choices = named.flatMap(parseChoices);
  return threads === undefined
    ? choices
    : Promise.all(choices.map(async (choice) => (await withSettings(choice, { threads })) ?? choice));
}
