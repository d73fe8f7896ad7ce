import { Random } from "@sardonyx/conformance";
import { decode, defaultLimits, encode, joinChunks } from "@sardonyx/core/tooling";
import { makeSeed, type Specimen } from "../seeds/index.ts";
import { changeBytes } from "./bytes.ts";
import { changeField } from "./fields.ts";
import { nodeMutations } from "./nodes.ts";
import type { Message, Mutation, Subject } from "./subject.ts";
import { tensorMutations } from "./tensors.ts";

const mutations = [...nodeMutations, ...tensorMutations, [changeField, 10] as const].flatMap(([mutation, weight]) =>
  new Array<Mutation>(weight).fill(mutation),
);

const SHARE_OF_BYTE_MUTANTS = 0.12;

/** A model with one to four changes. The same kind and seed always give the same one. */
export async function makeMutant(kind: string, seed: number): Promise<Specimen> {
  const original = await makeSeed(kind, seed);
  const random = new Random(`mutant ${seed}`);
  let changes = random.pick([1, 1, 1, 2, 2, 2, 3, 4]);
  if (random.chance(SHARE_OF_BYTE_MUTANTS)) {
    let { bytes } = original;
    for (; changes > 0; changes--) bytes = changeBytes(bytes, random);
    return { ...original, bytes };
  }
  const model = decode("Model", original.bytes, defaultLimits) as Message<"Model">;
  const subject: Subject = { model, feeds: new Map(original.feeds), random };
  while (changes > 0) if (random.pick(mutations)(subject) !== false) changes--;
  return { bytes: joinChunks(encode("Model", model)), feeds: subject.feeds };
}
