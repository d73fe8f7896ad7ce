import { fail, quote } from "../errors/index.ts";
import { describeGiven } from "../tensor/values/given.ts";
import type { Graph } from "./graph.ts";
import { GraphValue } from "./value.ts";

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

/** What a program may attach to a graph or a node. It has no effect on a run. */
export type Annotation = Json | readonly GraphValue[];
export type Annotations = Readonly<Record<string, Annotation | undefined>>;

type Metadata = ReadonlyMap<string, string>;

// Annotations live in metadata, so that every rewrite and the file keep them. Values are kept as their names.
const JSON_PREFIX = "sardonyx.v1.json.";
const VALUES_PREFIX = "sardonyx.v1.values.";

function parse(key: string, text: string): Json {
  try {
    return JSON.parse(text);
  } catch (error) {
    return fail("InvalidGraph", `The metadata ${quote(key)} is ${quote(text)}, expected JSON.`, error);
  }
}

/** A value that `graph` no longer has drops out of its list. */
export function readAnnotations(metadata: Metadata, graph: Graph): Map<string, Annotation> {
  const annotations = new Map<string, Annotation>();
  for (const [key, text] of metadata) {
    if (key.startsWith(JSON_PREFIX)) annotations.set(key.slice(JSON_PREFIX.length), parse(key, text));
    if (!key.startsWith(VALUES_PREFIX)) continue;
    const values = [parse(key, text)].flat().flatMap((name) => graph.valuesByName.get(String(name)) ?? []);
    annotations.set(key.slice(VALUES_PREFIX.length), values);
  }
  return annotations;
}

function survivesJson(item: unknown): boolean {
  if (typeof item !== "object")
    return Number.isFinite(item) || ["string", "boolean", "undefined"].includes(typeof item);
  return item === null || Array.isArray(item) || Object.getPrototypeOf(Object.getPrototypeOf(item) ?? item) === null;
}

function stringify(name: string, annotation: Annotation): string {
  let culprit = "an object that holds itself";
  try {
    return JSON.stringify(annotation, function (this: Record<string, unknown>, key, item) {
      if (survivesJson(this[key])) return item;
      culprit = describeGiven(this[key]);
      throw new TypeError(culprit);
    });
  } catch (error) {
    const problem = `The attribute ${quote(name)} holds ${culprit}`;
    return fail("InvalidAttributeType", `${problem}, expected JSON or a list of the graph's values.`, error);
  }
}

/** A copy of `metadata` with each of `changes` set, or removed. Values must be those of `graph`, where it is given. */
export function writeAnnotations(metadata: Metadata, changes: Annotations, graph?: Graph): Map<string, string> {
  const copy = new Map(metadata);
  for (const [name, annotation] of Object.entries(changes)) {
    copy.delete(JSON_PREFIX + name);
    copy.delete(VALUES_PREFIX + name);
    if (Array.isArray(annotation) && annotation.length > 0 && annotation.every((item) => item instanceof GraphValue)) {
      copy.set(
        VALUES_PREFIX + name,
        JSON.stringify(annotation.map((value) => (graph?.value(value.name) ?? value).name)),
      );
    } else if (annotation !== undefined) copy.set(JSON_PREFIX + name, stringify(name, annotation));
  }
  return copy;
}
