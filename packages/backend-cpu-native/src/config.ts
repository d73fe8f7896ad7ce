import { booleanField, type ConfigFields, isJsonObject, type Json, listField, quoteAll } from "@sardonyx/core/kit";
import { type SessionConfig, sessionFields } from "@sardonyx/ort-session";

/** A provider's name, or its name with its own options. */
export type Provider = string | { readonly name: string };

export interface CpuNativeConfig extends SessionConfig {
  readonly executionProviders: readonly Provider[];
  readonly exactInt8: boolean;
  readonly telemetry: boolean;
}

const PROVIDERS = ["cpu", "coreml", "cuda", "dml", "qnn", "tensorrt", "webgpu"];

const provider = {
  expected: `one of ${quoteAll(PROVIDERS)}, or an object with that as its "name"`,
  accepts: (json: Json): boolean => PROVIDERS.includes((isJsonObject(json) ? json.name : json) as string),
};

export const configFields: ConfigFields<CpuNativeConfig> = {
  ...sessionFields,
  executionProviders: listField<Provider, Provider[]>(provider, ["cpu"]),
  exactInt8: booleanField(true),
  telemetry: booleanField(false),
};
