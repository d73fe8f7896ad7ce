import { fail, inContext, messageOf, quote, quoteAll, SardonyxError, suggestNames } from "../errors/index.ts";
import type { Backend, Verdict } from "./backend.ts";
import { toJsonObject } from "./config.ts";

/** A backend that is ready to compile, with its parsed config. */
export interface ConfiguredBackend {
  readonly backend: Backend;
  readonly config: unknown;
}

export interface BackendStatus {
  readonly name: string;
  readonly available: boolean;
  /** Why the backend is not available, and what to install or import. */
  readonly reason?: string;
}

const PACKAGED_NAMES = ["jit", "jit-native", "cpu-native", "wasm", "webgpu", "tfjs", "gpujs"];
const METHODS = ["availability", "parseConfig", "supports", "compile"] as const;

const coreBackends = new Map<string, () => Promise<Backend>>();
const registered = new Map<string, Backend>();
const loaders = new Map<string, () => Promise<unknown>>();

/** Makes a backend available by its name, in place of any earlier one of that name. */
export function registerBackend<Config>(backend: Backend<Config>): void {
  const name: unknown = backend?.name;
  if (typeof name !== "string" || name === "")
    fail("InvalidBackendName", "A backend's name must be a string that is not empty.");
  if (coreBackends.has(name))
    fail("InvalidBackendName", `The backend ${quote(name)} is part of core, and cannot be replaced.`);
  if (backend.apiVersion !== 1) {
    fail("BackendError", `The backend ${quote(name)} has apiVersion ${String(backend.apiVersion)}, expected 1.`);
  }
  const missing = METHODS.filter((method) => typeof backend[method] !== "function");
  if (missing.length > 0) fail("BackendError", `The backend ${quote(name)} lacks the methods ${quoteAll(missing)}.`);
  registered.set(name, backend);
}

/** Names a backend that `load` registers, when it is first asked for. */
export function registerLazyBackend(name: string, load: () => Promise<unknown>): void {
  loaders.set(name, load);
}

/** Names a backend that is part of core, and so cannot be replaced. */
export function declareCoreBackend(name: string, load: () => Promise<Backend>): void {
  coreBackends.set(name, load);
}

export function isCoreBackend(name: string): boolean {
  return coreBackends.has(name);
}

export function knownNames(): string[] {
  return [...new Set([...PACKAGED_NAMES, ...coreBackends.keys(), ...loaders.keys(), ...registered.keys()])];
}

export function checkBackendName(name: unknown): string {
  const names = knownNames();
  if (typeof name === "string" && names.includes(name)) return name;
  if (typeof name !== "string")
    return fail("InvalidBackendName", `A backend is named by a string: one of ${quoteAll(names)}.`);
  return fail("InvalidBackendName", `There is no backend ${quote(name)}. ${suggestNames(name, names, names.length)}`);
}

export async function findBackend(name: string): Promise<Backend> {
  const loadFromCore = coreBackends.get(checkBackendName(name));
  try {
    if (loadFromCore !== undefined) return await loadFromCore();
    if (!registered.has(name)) await loaders.get(name)?.();
  } catch (error) {
    throw inContext(error, `The backend ${quote(name)} could not be loaded`, "BackendError");
  }
  return (
    registered.get(name) ??
    fail("InvalidBackendName", `The backend ${quote(name)} is not registered. Add: import "sardonyx/${name}";`)
  );
}

async function availabilityOf(backend: Backend): Promise<Verdict> {
  try {
    return await backend.availability();
  } catch (error) {
    return { ok: false, reason: messageOf(error) };
  }
}

/** Finds a backend, parses its config and checks that it can run here. */
export async function configureBackend(name: string, givenConfig: unknown): Promise<ConfiguredBackend> {
  const backend = await findBackend(name);
  const config = parseConfigOf(backend, givenConfig);
  const verdict = await availabilityOf(backend);
  if (!verdict.ok) fail("BackendError", `The backend ${quote(name)} is not available: ${verdict.reason}`);
  return { backend, config };
}

export function parseConfigOf(backend: Backend, given: unknown): unknown {
  const json = toJsonObject(given);
  try {
    return backend.parseConfig(json);
  } catch (error) {
    if (error instanceof SardonyxError) throw error;
    throw inContext(error, `The backend ${quote(backend.name)} refused its config`, "InvalidBackendConfig");
  }
}

/** Every backend by name: whether it can run here, and if not, what to install or import. */
export async function listBackends(): Promise<BackendStatus[]> {
  const statuses: BackendStatus[] = [];
  for (const name of knownNames()) {
    const verdict = await findBackend(name).then(
      availabilityOf,
      (error): Verdict => ({ ok: false, reason: messageOf(error) }),
    );
    statuses.push(verdict.ok ? { name, available: true } : { name, available: false, reason: verdict.reason });
  }
  return statuses;
}
