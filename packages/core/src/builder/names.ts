import { fail, quote } from "../errors/index.ts";
import { describeGiven } from "../tensor/values/given.ts";

export function checkName(name: unknown, role: string): string {
  if (typeof name === "string" && name !== "") return name;
  return fail("StdError", `${role} must be a string that is not empty, but is ${describeGiven(name)}.`);
}

export function nameClash(name: string): never {
  return fail("SameNamedVariableAlreadyExist", `The name ${quote(name)} is already taken in this graph.`);
}

/** The names in one builder. A name is proposed first and taken later, so a node that is refused uses up none. */
export class Names {
  readonly #taken = new Set<string>();
  #count = 0;

  /** A name that the user chose, which must be free. */
  explicit(name: string): string {
    return this.#taken.has(name) ? nameClash(name) : name;
  }

  /** `stem` with a number from the one counter that all stems share. */
  implicit(stem: string): string {
    while (this.#taken.has(`${stem}_${this.#count}`)) this.#count++;
    return `${stem}_${this.#count}`;
  }

  /** `wanted` itself where it is free. */
  like(wanted: string): string {
    return this.#taken.has(wanted) ? this.implicit(wanted) : wanted;
  }

  take(name: string): string {
    this.#taken.add(name);
    if (name.endsWith(`_${this.#count}`)) this.#count++;
    return name;
  }
}
