import type { BackendConfig, BackendName } from "../backends/built-in.ts";
import { isJsonObject } from "../backends/config.ts";
import { checkBackendName, findBackend } from "../backends/registry.ts";
import { fail, quote, suggestNames } from "../errors/index.ts";
import { type LoadOptions, ModelData, type ModelSource, readModelData } from "../files/model-data.ts";
import type { Graph } from "../graph/index.ts";
import { checkInputProfiles, type InputProfile, KEEPS_FILE_NAMES, type OutputProfile } from "../tables/profile.ts";
import { makeVariableProfileTable, type VariableProfileTable } from "../tables/profile-table.ts";
import { expandStatePatterns } from "../tables/state-patterns.ts";
import type { TensorOf } from "../tensor/typed.ts";
import type { Feed } from "../tensor/values/convert.ts";
import { checkKeys, describeGiven } from "../tensor/values/given.ts";
import type { Model } from "./model.ts";
import { type BuildOptions, makeModel } from "./model-builder.ts";

/** A profile table in short. What it leaves out is the file's own. */
export interface TableShorthand {
  readonly inputs?: readonly (string | InputProfile)[] | undefined;
  readonly outputs?: readonly (string | OutputProfile)[] | undefined;
  /** Sizes for the inputs' named dimensions, as in `{ batch: 1 }`. */
  readonly dims?: Readonly<Record<string, number>> | undefined;
}

export interface LoadModelOptions<Name extends BackendName = BackendName>
  extends LoadOptions,
    BuildOptions,
    TableShorthand {
  /** By default, `auto`. */
  readonly backend?: Name | BackendName | undefined;
  readonly config?: BackendConfig<Name> | undefined;
}

const OPTION_KEYS: readonly (keyof LoadModelOptions)[] = [
  "backend",
  "config",
  "inputs",
  "outputs",
  "dims",
  "signal",
  "limits",
  "onProgress",
  "fetch",
  "externalData",
  "resources",
  "worker",
];

function checkSizes(given: unknown): Map<string, number> {
  if (!isJsonObject(given))
    fail("StdError", `The option "dims" must be an object such as { batch: 1 }, but is ${describeGiven(given)}.`);
  const sizes = Object.entries(given).filter(([, size]) => size !== undefined);
  for (const [name, size] of sizes) {
    if (Number.isSafeInteger(size) && Number(size) >= 0) continue;
    fail("DimensionMismatch", `The dimension ${quote(name)} is given ${describeGiven(size)}, expected a whole number.`);
  }
  return new Map(sizes as [string, number][]);
}

function withSizes(graph: Graph, listed: readonly InputProfile[], sizes: ReadonlyMap<string, number>): InputProfile[] {
  const profiles = new Map(expandStatePatterns(graph, listed).map((profile) => [profile.name, profile]));
  for (const { name } of graph.inputs) if (!profiles.has(name)) profiles.set(name, { name });
  const named = new Set<string>();
  const sized = Array.from(profiles.values(), (profile) => {
    const declared = graph.valuesByName.get(profile.name)?.dims ?? [];
    const dims = profile.dims ?? declared;
    for (const dim of [...declared, ...dims]) if (typeof dim === "string") named.add(dim);
    if (!dims.some((dim) => typeof dim === "string" && sizes.has(dim))) return profile;
    const sizedDims = dims.map((dim) => (typeof dim === "string" ? (sizes.get(dim) ?? dim) : dim));
    return { ...profile, dims: sizedDims, [KEEPS_FILE_NAMES]: profile.dims === undefined };
  });
  const stray = [...sizes.keys()].find((name) => !named.has(name));
  if (stray === undefined) return sized;
  return fail("VariableNotFound", `No input has a dimension named ${quote(stray)}. ${suggestNames(stray, named)}`);
}

export function tableFromShorthand(data: ModelData, options: TableShorthand & BuildOptions): VariableProfileTable {
  const { inputs = [], outputs = data.outputs.map(({ name }) => name), dims } = options;
  const profiles = dims === undefined ? inputs : withSizes(data.graph, checkInputProfiles(inputs), checkSizes(dims));
  return makeVariableProfileTable(profiles, outputs, data, options);
}

/**
 * Reads a model, makes its table and builds it. `sardonyx types` writes a file's `Inputs` and `Outputs`. The key
 * `~outputs` is for the type checker alone: by it, `digitsModel` tells its own.
 */
export function loadModel<
  Inputs = Readonly<Record<string, Feed | undefined>>,
  Outputs = Record<string, TensorOf>,
  Name extends BackendName = BackendName,
>(
  source: ModelSource | ModelData | (Uint8Array & { readonly "~outputs"?: Outputs }),
  options?: LoadModelOptions<Name>,
): Promise<Model<Inputs, Outputs>>;
// `ReturnType` reads the last signature, and would take type parameters for `unknown`.
export function loadModel(source: ModelSource | ModelData, options?: LoadModelOptions): Promise<Model>;
export async function loadModel(source: ModelSource | ModelData, options: LoadModelOptions = {}): Promise<Model> {
  if (!isJsonObject(options as unknown)) {
    fail("StdError", `The options must be an object such as { backend: "jit" }, but are ${describeGiven(options)}.`);
  }
  checkKeys(options, OPTION_KEYS, "loadModel has no option");
  const { backend = "auto", config } = options;
  checkBackendName(backend);
  const reading = source instanceof ModelData ? source : readModelData(source, options);
  // The backend's code loads while the file does. The build reports any failure of that.
  if (!options.worker) findBackend(backend).catch(() => {});
  const data = await reading;
  return makeModel(tableFromShorthand(data, options), data, backend, config, options);
}
