import { fail, messageOf } from "../errors/index.ts";

/** Throws ONNXParseError, saying whether the bytes were ever a model. `cause` is the decoder's error, or what is missing. */
export function refuseFile(bytes: Uint8Array, cause: unknown): never {
  if (bytes.length === 0) fail("ONNXParseError", "The file is empty, expected an ONNX model.");
  // Every writer puts the IR version first, and its tag is 8.
  const damage = cause instanceof RangeError ? `truncated: it ends after ${bytes.length} bytes` : "damaged";
  const verdict = bytes[0] === 8 ? `looks like an ONNX model that is ${damage}` : "is not an ONNX model";
  return fail("ONNXParseError", `The file ${verdict} (${messageOf(cause)}).`, cause);
}
