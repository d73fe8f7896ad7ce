import { fail, messageOf, quote, quoteAll } from "../errors/index.ts";
import type { Json, JsonObject } from "./backend.ts";

/** One key of a backend's config. */
export interface ConfigField<Value> {
  /** What a valid value is, to follow "expected". */
  readonly expected: string;
  readonly fallback: Value;
  accepts(json: Json): boolean;
}

export type ConfigFields<Config> = { readonly [Key in keyof Config]-?: ConfigField<Config[Key]> };

export function booleanField(fallback: boolean): ConfigField<boolean> {
  return { expected: "true or false", fallback, accepts: (json) => typeof json === "boolean" };
}

export function integerField<Fallback extends number | undefined>(
  least: number,
  most: number,
  fallback: Fallback,
): ConfigField<number | Fallback> {
  const accepts = (json: Json): boolean => Number.isInteger(json) && Number(json) >= least && Number(json) <= most;
  return { expected: `an integer from ${least} to ${most}`, fallback, accepts };
}

export function choiceField<const Choice extends string, Fallback extends Choice | undefined>(
  choices: readonly Choice[],
  fallback: Fallback,
): ConfigField<Choice | Fallback> {
  return { expected: `one of ${quoteAll(choices)}`, fallback, accepts: (json) => choices.includes(json as Choice) };
}

/** A list that is not empty. */
export function listField<Item, Fallback extends readonly Item[] | undefined>(
  item: Pick<ConfigField<Item>, "expected" | "accepts">,
  fallback: Fallback,
): ConfigField<readonly Item[] | Fallback> {
  const accepts = (json: Json): boolean => Array.isArray(json) && json.length > 0 && json.every(item.accepts);
  return { expected: `a list of one or more items, each ${item.expected}`, fallback, accepts };
}

/** The most threads that one run may use, the caller's included. Left out, the backend decides. */
export const threadsField: ConfigField<number | undefined> = integerField(1, 1024, undefined);

export function isJsonObject(json: unknown): json is JsonObject {
  return Object.prototype.toString.call(json) === "[object Object]";
}

function describeJson(json: unknown): string {
  if (typeof json === "string") return quote(json);
  if (Array.isArray(json))
    return `[${json.slice(0, 8).map((item) => (Array.isArray(item) ? "…" : describeJson(item)))}]`;
  if (typeof json === "bigint") return `${json}n`;
  return json !== null && (typeof json === "object" || typeof json === "function") ? "an object" : String(json);
}

/** Checks `json` against `fields`, and fills in what it leaves out. */
export function parseConfigFields<Config>(backend: string, json: JsonObject, fields: ConfigFields<Config>): Config {
  const known = new Map(Object.entries<ConfigField<unknown>>(fields));
  const owner = `The config of the backend ${quote(backend)}`;
  const config = new Map(Array.from(known, ([key, { fallback }]) => [key, fallback]));
  for (const [key, value] of Object.entries(json)) {
    if (value === undefined) continue;
    const field = known.get(key);
    if (field === undefined) {
      const valid = known.size === 0 ? "It takes none." : `The valid keys are ${quoteAll(known.keys())}.`;
      fail("InvalidBackendConfig", `${owner} has the unknown key ${quote(key)}. ${valid}`);
    }
    if (!field.accepts(value)) {
      fail(
        "InvalidBackendConfig",
        `${owner} has ${describeJson(value)} for ${quote(key)}, expected ${field.expected}.`,
      );
    }
    config.set(key, value);
  }
  return Object.fromEntries(config) as Config;
}

/** A config as a caller gives it: an object, JSON text, or nothing. */
export function toJsonObject(config: unknown): JsonObject {
  if (config === undefined || config === null || config === "") return {};
  const json = typeof config === "string" ? parseJson(config) : config;
  if (isJsonObject(json)) return json;
  return fail("InvalidBackendConfig", `A backend's config must be a JSON object, but is ${describeJson(json)}.`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    return fail("JSONParseError", `The config ${quote(text)} is not JSON: ${quote(messageOf(error))}.`, error);
  }
}
