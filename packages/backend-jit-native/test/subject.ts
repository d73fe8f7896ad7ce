// Stands in for the module of this name among jit's tests.
import { bestTarget } from "../src/available.ts";
import { processor } from "../src/system/processor.ts";

export { FINE_NATIVE as FINE_JIT } from "./support.ts";

export const JIT = "jit-native";
export const VARIANTS = processor().sets.map((instructionSet) => ({ instructionSet }));
export const CODE_STAGE = "assembly";
export const multipliesBytes = async () => (await bestTarget()).byteProduct !== "none";
