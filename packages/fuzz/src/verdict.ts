import { SardonyxError, type Value } from "@sardonyx/core";
import { elementCount, formatDims, messageOf, quote, type Tensor } from "@sardonyx/core/kit";
import { type Dims, isTensor } from "@sardonyx/core/tooling";

/** Sardonyx has broken one of its promises. */
export class Fault extends Error {}

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const UNPRINTABLE = /[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e]/;
const FRAMES_SHOWN = 4;

/** Only parsers throw plain errors on purpose. */
const DELIBERATE = /node_modules\/@bufbuild|onnx\/(decode|read-model)\.|JSON\.parse/;

/**
 * Gives the code of a proper refusal, and throws a Fault for any other error. That includes a SardonyxError which only
 * wraps a slip such as a TypeError, since its message says nothing of the model.
 */
export function codeOfRefusal(error: unknown): string {
  if (error instanceof Fault) throw error;
  let root = error;
  while (root instanceof SardonyxError && root.cause !== undefined) root = root.cause;
  const frames = (root instanceof Error ? root.stack : undefined)?.match(/\n\s+at .*/g) ?? [];
  const isDeliberate =
    root instanceof SardonyxError ||
    DELIBERATE.test(frames[0] ?? "") ||
    (root as Error).name === "RE2JSSyntaxException";
  if (!(error instanceof SardonyxError) || error.code === "UnknownError" || !isDeliberate) {
    throw new Fault(messageOf(error) + frames.slice(0, FRAMES_SHOWN).join(""));
  }
  checkPrintable(error.message);
  return error.code;
}

export function checkPrintable(text: string): void {
  if (UNPRINTABLE.test(text)) throw new Fault(`This text holds a control character: ${quote(text)}`);
}

function checkTensor(name: string, { dims, data }: Tensor, promised: Dims | null): void {
  const isShaped = dims.every((dim) => Number.isSafeInteger(dim) && dim >= 0) && elementCount(dims) === data.length;
  const isPromised =
    promised === null ||
    (promised.length === dims.length && promised.every((dim, axis) => typeof dim !== "number" || dim === dims[axis]));
  if (isShaped && isPromised) return;
  const found = `${data.length} elements in ${formatDims(dims)}`;
  throw new Fault(`The output ${quote(name)} has ${found}, and was inferred as ${formatDims(promised)}.`);
}

/** An output must be there, be well formed, and have the dims that inference gave it. */
export function checkOutput(name: string, value: Value | undefined, promised: Dims | null): void {
  if (value === undefined) throw new Fault(`The output ${quote(name)} is missing.`);
  if (isTensor(value)) checkTensor(name, value, promised);
}
