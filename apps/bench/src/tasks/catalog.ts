import { type Check, closeSound, closeValues, mostlyCloseValues, sameTokens } from "./checks.ts";
import type { Prepare } from "./job.ts";
import { chat } from "./jobs/chat.ts";
import { detr, sentences } from "./jobs/encoders.ts";
import { kokoro, piper } from "./jobs/voices.ts";
import { whisper } from "./jobs/whisper.ts";

export interface Task {
  /** What its rate counts. */
  readonly unit: string;
  readonly prepare: Prepare;
  readonly check: Check;
}

const floatValues = closeValues(0.001);
/** Activations that are rounded to bytes leave the two engines themselves up to 18% apart. */
const byteValues = closeValues(0.3);

const embeddings = sentences({ calls: 40, mostBatch: 16, leastLength: 6, mostLength: 64 });
const bert = sentences({ calls: 500, mostBatch: 8, leastLength: 2, mostLength: 300 });

/** By the name of the folder that scripts/make_task_models.py makes for each. */
export const TASKS: Readonly<Record<string, Task>> = {
  "chat-fp32": { unit: "tokens", prepare: chat("greedy"), check: sameTokens },
  "chat-q4": { unit: "tokens", prepare: chat("scripted"), check: floatValues },
  // One scale for a whole activation makes this export chaotic: the engines differ by 8% at a typical token, and 60% at some.
  "chat-int8": { unit: "tokens", prepare: chat("scripted"), check: mostlyCloseValues(0.2) },
  "chat-int4": { unit: "tokens", prepare: chat("scripted"), check: byteValues },
  piper: { unit: "s of speech", prepare: piper, check: closeSound(0.01) },
  kokoro: { unit: "s of speech", prepare: kokoro, check: closeSound(0.1) },
  whisper: { unit: "tokens", prepare: whisper, check: sameTokens },
  detr: { unit: "pictures", prepare: detr, check: floatValues },
  embeddings: { unit: "sentences", prepare: embeddings, check: floatValues },
  "embeddings-int8": { unit: "sentences", prepare: embeddings, check: byteValues },
  bert: { unit: "sentences", prepare: bert, check: floatValues },
};
