import type { BackendConfig } from "../backends/built-in.ts";
import type { LoadOptions, ModelData, ModelSource } from "../files/model-data.ts";
import type { TableShorthand } from "../models/load-model.ts";
import type { BuildOptions } from "../models/model-builder.ts";
import type { Feed } from "../tensor/values/convert.ts";

export type Feeds = Readonly<Record<string, Feed | undefined>>;

/** A backend's name, alone or with a config. */
export type ComparedBackend = string | { readonly backend: string; readonly config?: BackendConfig | undefined };

export interface CompareOptions extends LoadOptions, BuildOptions, TableShorthand {
  /** The largest error that is no difference. By default 1e-4, or 1e-2 for narrow floats, or 0 for the other dtypes. */
  readonly tolerance?: number | undefined;
}

export interface ValueComparison {
  readonly name: string;
  /** The node that makes the value, and its operator. */
  readonly node: string;
  readonly op: string;
  /**
   * For each backend but the baseline, the largest gap between elements as a share of the baseline's largest magnitude.
   * A backend that is listed again goes by its name and position, as in `jit#2`.
   */
  readonly errors: Readonly<Record<string, number>>;
  /** The backends whose error is over the tolerance. */
  readonly differsOn: readonly string[];
}

export interface Comparison {
  readonly baseline: string;
  /** Each value that a node computes, in the order that they are made. */
  readonly values: readonly ValueComparison[];
  readonly firstDifference: ValueComparison | undefined;
}

/** Runs one model on several backends, and compares each inner value with the first backend's. */
export async function compareBackends(
  source: ModelSource | ModelData,
  feeds: Feeds,
  backends: readonly ComparedBackend[],
  options: CompareOptions = {},
): Promise<Comparison> {
  return (await import("./compare.ts")).compare(source, feeds, backends, options);
}
