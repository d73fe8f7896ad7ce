import type { Backend, JsonObject } from "../../backends/backend.ts";
import { isJsonObject, listField, parseConfigFields } from "../../backends/config.ts";
import { checkBackendName, findBackend, parseConfigOf } from "../../backends/registry.ts";
import { fail, quote } from "../../errors/index.ts";
import { type Candidate, configuredOrReason, memoized, withDevices } from "./assign.ts";
import { compileSplit } from "./split.ts";

/** A backend's name as `type`, beside the keys of its config. */
interface ListedBackend extends JsonObject {
  readonly type: string;
}

interface CompositeConfig {
  readonly backends: readonly ListedBackend[];
}

const listedField = {
  expected: 'an object with a backend\'s name as "type"',
  accepts: (json: unknown): boolean => isJsonObject(json) && typeof json.type === "string",
};

function parseConfig(json: JsonObject): CompositeConfig {
  const { backends } = parseConfigFields<Partial<CompositeConfig>>("composite", json, {
    backends: listField<ListedBackend, undefined>(listedField, undefined),
  });
  if (backends === undefined) {
    fail(
      "InvalidBackendConfig",
      'The backend "composite" needs the key "backends", as in { "backends": [{ "type": "jit" }, { "type": "reference" }] }.',
    );
  }
  const names = backends.map(({ type }) => checkBackendName(type));
  const repeated = names.find((name, i) => names.indexOf(name) < i);
  if (repeated !== undefined)
    fail("InvalidBackendConfig", `The config of the backend "composite" lists ${quote(repeated)} twice.`);
  return { backends };
}

/** A config is checked even if its backend ends up with no node. */
async function candidateFor({ type, ...config }: ListedBackend): Promise<Candidate> {
  const backend = await findBackend(type).catch(() => undefined);
  if (backend !== undefined) parseConfigOf(backend, config);
  return { name: type, resolve: memoized(() => configuredOrReason(type, config)) };
}

/** Splits a graph among the listed backends, by order of preference and by nodes' devices. */
export const compositeBackend: Backend<CompositeConfig> = {
  name: "composite",
  apiVersion: 1,
  needsFixedShapes: false,
  availability: async () => ({ ok: true }),
  parseConfig,
  // Only `compile` can wait for the listed backends to load. It reports the nodes that all of them refuse.
  supports: () => ({ ok: true }),
  async compile(graph, { backends }, context) {
    const candidates = withDevices(await Promise.all(backends.map(candidateFor)), graph);
    return compileSplit(graph, { who: 'The backend "composite"', candidates }, context);
  },
};
