import { fail, inContext, quote, quoteAll, suggestNames } from "../../errors/index.ts";
import { Graph } from "../../graph/index.ts";
import { describeGiven } from "../../tensor/values/given.ts";
import { builtInPasses } from "./built-in.ts";
import type { Pass } from "./pass.ts";

const usersPasses = new Map<string, Pass>();

/** The built-in passes, then the user's. */
export function listPasses(): Pass[] {
  return [...builtInPasses(), ...usersPasses.values()];
}

/** Adds a pass, in place of any earlier one of the user's by that name. */
export function registerPass(pass: Pass): void {
  const name: unknown = pass?.name;
  if (typeof name !== "string" || name === "")
    fail("StdError", `A pass's name must be a string that is not empty, but is ${describeGiven(name)}.`);
  const label = `The pass ${quote(name)}`;
  if (builtInPasses().some((builtIn) => builtIn.name === name))
    fail("SameNamedVariableAlreadyExist", `${label} is built in, and cannot be replaced.`);
  if (typeof pass.run !== "function")
    fail("StdError", `${label} has ${describeGiven(pass.run)} as "run", expected a function.`);
  for (const key of ["needs", "provides"] as const) {
    const names: unknown = pass[key] ?? [];
    if (!Array.isArray(names) || names.some((each) => typeof each !== "string"))
      fail("StdError", `${label} has ${describeGiven(names)} as ${quote(key)}, expected a list of strings.`);
  }
  usersPasses.set(name, pass);
}

function passNamed(name: string): Pass {
  const pass = listPasses().find((each) => each.name === name);
  if (pass !== undefined) return pass;
  const known = listPasses().map((each) => each.name);
  return fail("StdError", `There is no pass ${quote(String(name))}. ${suggestNames(String(name), known)}`);
}

function checkedRun(pass: Pass, graph: Graph): Graph {
  const lacking = pass.needs?.find((name) => !graph.attributes.has(name));
  if (lacking !== undefined) {
    const providers = listPasses().flatMap(({ name, provides }) => (provides?.includes(lacking) ? name : []));
    const remedy = providers.length > 0 ? `Run ${quoteAll(providers)} first` : "Set it with withAttributes";
    fail("InvalidGraph", `it needs the graph attribute ${quote(lacking)}. ${remedy}.`);
  }
  const result: unknown = pass.run(graph);
  if (!(result instanceof Graph)) fail("InvalidGraph", `it returned ${describeGiven(result)}, expected a graph.`);
  const owed = pass.provides?.find((name) => !result.attributes.has(name));
  return owed === undefined ? result : fail("InvalidGraph", `it did not provide the graph attribute ${quote(owed)}.`);
}

/** An unknown name fails before any pass has run. */
export function runPasses(graph: Graph, names: readonly string[]): Graph {
  if (!Array.isArray(names)) fail("StdError", `applyPasses takes a list of names, but got ${describeGiven(names)}.`);
  return names.map(passNamed).reduce((current, pass) => {
    try {
      return checkedRun(pass, current);
    } catch (error) {
      throw inContext(error, `The pass ${quote(pass.name)}`, "StdError");
    }
  }, graph);
}
