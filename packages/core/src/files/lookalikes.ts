// What people take for a model by mistake. A page fetches this file only once a reading has failed.
import { SardonyxError } from "../errors/index.ts";

const LOOKALIKES: readonly (readonly [start: RegExp, what: string])[] = [
  [/^version https:\/\/git-lfs/, "a Git LFS pointer. Fetch the real file with `git lfs pull`"],
  [/^(\xef\xbb\xbf)?\s*<[!?a-z]/i, "an HTML or XML page, such as a server's error page. Check the address"],
  [/^PK.{2}.*data\.pkl/s, "a PyTorch checkpoint (a zip archive). Export it with torch.onnx.export"],
  [/^PK[^\w\s]{2}/, "a zip archive or a PyTorch checkpoint. Unpack it, or export it to ONNX"],
  [/^\x80[^\w]/, "a Python pickle, such as a PyTorch checkpoint. Export it with torch.onnx.export"],
  [/^.{4}ORTM/s, "an .ort file, onnxruntime's own format. Use the .onnx file that it was made from"],
  [/^.{4}TFL3/s, "a TensorFlow Lite model. Convert it to ONNX"],
  [
    /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*|.{4}ftyp(avif|hei[cx]|mif1))/s,
    "a picture",
  ],
  [/^(RIFF.{4}WAVE|fLaC|OggS|ID3[^\w\s])/s, "a sound file"],
  [/^\x93NUMPY/, "a NumPy array"],
  [/^%PDF-/, "a PDF document"],
  [/^GGUF/, "a GGUF model. Use an ONNX export"],
  [/^\x89HDF/, "an HDF5 file, such as a Keras model. Convert it to ONNX"],
  [/^.\x8b/s, "a gzip archive. Unpack it"],
  [/^.{4}\0{4}\{/s, "a safetensors file, which holds weights but no graph. Use an ONNX export"],
  [/^\s*[{[]\s*["{[]/, "JSON text, such as a configuration or a server's error"],
  [/^[\s -~]+$/, "plain text"],
];

/** The reader's error, or in its place one that says what kind of file these bytes are. */
export function withLookalike(error: unknown, bytes: Uint8Array): unknown {
  if (!(error instanceof SardonyxError) || error.code !== "ONNXParseError") return error;
  const head = String.fromCharCode(...bytes.subarray(0, 256));
  const lookalike = LOOKALIKES.find(([start]) => start.test(head))?.[1];
  if (lookalike === undefined) return error;
  const message = `The file is not an ONNX model: it looks like ${lookalike}.`;
  return new SardonyxError("ONNXParseError", message, { cause: error.cause });
}
