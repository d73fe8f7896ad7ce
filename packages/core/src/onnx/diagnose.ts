import { fail, messageOf } from "../errors/index.ts";

const LOOKALIKES: readonly (readonly [start: RegExp, what: string])[] = [
  [/^version https:\/\/git-lfs/, "a Git LFS pointer. Fetch the real file with `git lfs pull`"],
  [/^(\xef\xbb\xbf)?\s*<[!?a-z]/i, "an HTML or XML page, such as a server's error page. Check the address"],
  [/^PK.{2}.*data\.pkl/s, "a PyTorch checkpoint (a zip archive). Export it with torch.onnx.export"],
  [/^PK[^\w\s]{2}/, "a zip archive or a PyTorch checkpoint. Unpack it, or export it to ONNX"],
  [/^\x80[^\w]/, "a Python pickle, such as a PyTorch checkpoint. Export it with torch.onnx.export"],
  [/^.{4}ORTM/s, "an .ort file, onnxruntime's own format. Use the .onnx file that it was made from"],
  [/^.{4}TFL3/s, "a TensorFlow Lite model. Convert it to ONNX"],
  [/^GGUF/, "a GGUF model. Use an ONNX export"],
  [/^\x89HDF/, "an HDF5 file, such as a Keras model. Convert it to ONNX"],
  [/^.\x8b/s, "a gzip archive. Unpack it"],
  [/^.{4}\0{4}\{/s, "a safetensors file, which holds weights but no graph. Use an ONNX export"],
  [/^\s*[{[]\s*["{[]/, "JSON text, such as a configuration or a server's error"],
  [/^[\s -~]+$/, "plain text"],
];

/** Throws ONNXParseError, saying what the bytes look like. `cause` is the decoder's error, or what is missing. */
export function refuseFile(bytes: Uint8Array, cause: unknown): never {
  if (bytes.length === 0) fail("ONNXParseError", "The file is empty, expected an ONNX model.");
  const head = String.fromCharCode(...bytes.subarray(0, 256));
  const lookalike = LOOKALIKES.find(([start]) => start.test(head))?.[1];
  if (lookalike !== undefined) {
    fail("ONNXParseError", `The file is not an ONNX model: it looks like ${lookalike}.`, cause);
  }
  // Every writer puts the IR version first, and its tag is 8.
  const damage = cause instanceof RangeError ? `truncated: it ends after ${bytes.length} bytes` : "damaged";
  const verdict = bytes[0] === 8 ? `looks like an ONNX model that is ${damage}` : "is not an ONNX model";
  return fail("ONNXParseError", `The file ${verdict} (${messageOf(cause)}).`, cause);
}
