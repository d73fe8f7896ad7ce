import type { Backend } from "@sardonyx/core";
import {
  type ConfigFields,
  canonicalize,
  choiceField,
  parseConfigFields,
  threadsField,
  verdictOn,
} from "@sardonyx/core/kit";
import { engineNames } from "./engine/engine.ts";
import { type EngineConfig, type EngineSource, Engines } from "./engine/start.ts";
import { TfjsExecutable } from "./executable.ts";
import { repertoire } from "./support.ts";

const NAME = "tfjs";

const configFields: ConfigFields<EngineConfig> = {
  engine: choiceField(engineNames, undefined),
  threads: threadsField,
  wasmPaths: {
    expected: 'the URL of a folder, ending in "/"',
    fallback: undefined,
    accepts: (json) => typeof json === "string" && json.endsWith("/"),
  },
};

/** The best source comes first. */
export function makeTfjsBackend(sources: readonly EngineSource[]): Backend<EngineConfig> {
  const engines = new Engines(sources);
  return {
    name: NAME,
    apiVersion: 1,
    needsFixedShapes: true,
    availability: () => engines.availability(),
    parseConfig: (json) => parseConfigFields(NAME, json, configFields),
    supports: (node) => verdictOn(repertoire, node),
    async compile(graph, config, { limits }) {
      const canonical = await canonicalize(repertoire, graph, limits);
      return new TfjsExecutable(canonical, await engines.choose(config), limits, graph.nodes);
    },
  };
}
