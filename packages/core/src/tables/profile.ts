import { fail, quote } from "../errors/index.ts";
import type { Dims, DType, Tensor, Value, ValueType } from "../tensor/index.ts";
import { checkDType } from "../tensor/index.ts";
import type { Feed } from "../tensor/values/convert.ts";
import { checkDims } from "../tensor/values/dims.ts";
import { checkKeys, describeGiven } from "../tensor/values/given.ts";

/** An input of a profile table. What it leaves out comes from the file. */
export interface InputProfile {
  /**
   * An input of the graph, or an inner value or weight at which to cut it. With `feedback`, it may be a pattern such as
   * `past.*`, which stands for every input that it matches. The text of each `*` goes to the same `*` of `feedback`.
   */
  readonly name: string;
  readonly dtype?: DType | undefined;
  /** Dimensions that are given the same name here must be equal in every run. */
  readonly dims?: Dims | null | undefined;
  /** Pins the input to a constant. */
  readonly value?: Feed | undefined;
  /** Makes the input state, which takes the value of this name after each run. */
  readonly feedback?: string | undefined;
  /** What the state starts as, in place of zeros, or of the empty tensor that a pattern's state starts as. */
  readonly initial?: Feed | undefined;
}

export interface OutputProfile {
  readonly name: string;
  readonly dtype?: DType | null | undefined;
}

/** An input with all that its profile left out filled in. */
export interface ResolvedInput {
  readonly name: string;
  readonly type: ValueType;
  /** Whether the caller chose the dims, so that their names bind. */
  readonly namesBind: boolean;
  readonly pinned?: Tensor | undefined;
  readonly feedback?: string | undefined;
  readonly initial?: Value | undefined;
}

/** Marks a profile whose dims core derived from the file's, so that the names in them do not bind. */
export const KEEPS_FILE_NAMES: unique symbol = Symbol("keeps the file's names");

export function namesBind(profile: InputProfile & { readonly [KEEPS_FILE_NAMES]?: boolean }): boolean {
  return profile.dims !== undefined && profile[KEEPS_FILE_NAMES] !== true;
}

const INPUT_KEYS = ["name", "dtype", "dims", "value", "feedback", "initial"];

function checkNamed<Profile extends { readonly name: string }>(
  profiles: readonly (string | Profile)[],
  role: "input" | "output",
): (Profile | { name: string })[] {
  if (!Array.isArray(profiles))
    fail("StdError", `A table's ${role}s must be an array, but are ${describeGiven(profiles)}.`);
  const seen = new Set<string>();
  return Array.from(profiles, (given: string | Profile, i) => {
    const profile = typeof given === "string" ? { name: given } : given;
    if (typeof profile?.name !== "string") {
      fail(
        "StdError",
        `The table's ${role} ${i} is ${describeGiven(given)}, expected a name or an object with a name.`,
      );
    }
    if (seen.has(profile.name))
      fail("SameNamedVariableAlreadyExist", `The ${role} ${quote(profile.name)} is listed twice.`);
    seen.add(profile.name);
    return profile;
  });
}

function checkInput(profile: InputProfile): InputProfile {
  const { name, dtype, dims, value, feedback, initial } = profile;
  const owner = `The input ${quote(name)}`;
  // An entry of `data.inputs` serves as a profile.
  checkKeys({ ...profile, type: undefined }, INPUT_KEYS, `${owner} has the unknown key`);
  if (feedback !== undefined && typeof feedback !== "string") {
    fail("StdError", `${owner} has ${describeGiven(feedback)} as feedback, expected the name of a value.`);
  }
  if (value !== undefined && (feedback !== undefined || initial !== undefined)) {
    fail("StdError", `${owner} is pinned to a value, so it cannot also be state.`);
  }
  return {
    ...profile,
    dtype: dtype === undefined || dtype === null ? undefined : checkDType(dtype, owner),
    dims: dims === undefined || dims === null ? dims : checkDims(dims, owner),
  };
}

/** Checks all that needs no graph. A bare name stands for a profile that leaves everything to the file. */
export function checkInputProfiles(profiles: readonly (string | InputProfile)[]): InputProfile[] {
  return checkNamed(profiles, "input").map(checkInput);
}

export function checkOutputProfiles(profiles: readonly (string | OutputProfile)[]): OutputProfile[] {
  return checkNamed(profiles, "output").map(({ name, dtype }: OutputProfile) => ({
    name,
    dtype: dtype === undefined || dtype === null ? undefined : checkDType(dtype, `The output ${quote(name)}`),
  }));
}
