import type { Routine } from "@sardonyx/compiler/ir";
import type { Addresses } from "@sardonyx/host";
import { ModuleBuilder, type ModuleImports } from "./module.ts";
import { ConstantPool } from "./pool.ts";
import { RoutineWriter } from "./routines.ts";

export { POOL_BYTES } from "./pool.ts";

export interface ModuleOptions extends ModuleImports {
  readonly relaxedSimd: boolean;
  readonly addresses: Addresses;
}

/** A module that exports the routines which threads share, in order, and then `entry` as `run`. */
export function writeModule(entry: Routine, options: ModuleOptions): { module: ModuleBuilder; run: number } {
  const module = new ModuleBuilder(options);
  const pool = new ConstantPool(options.addresses.pool);
  const run = new RoutineWriter(module, { ...options, pool }).add(entry);
  module.export("run", run);
  module.data(pool.address, pool.bytes);
  return { module, run };
}
