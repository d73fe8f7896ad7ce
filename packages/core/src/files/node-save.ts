import { open, realpath, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fail, messageOf, quote, SardonyxError, throwIfAborted } from "../errors/index.ts";
import {
  checkFileSize,
  encode,
  LARGEST_FILE,
  type ModelFile,
  type PlaceTensor,
  totalLength,
  writeModel,
} from "../onnx/index.ts";
import type { Constant } from "../tensor/index.ts";
import { DiskBytes, LARGEST_TRANSFER } from "./node-disk-file.ts";
import type { SaveOptions } from "./options.ts";
import { constantsOf, weightBytes } from "./weights.ts";

/** Tensors start on page boundaries, so that an engine can map them. */
const ALIGNMENT = 4096;

/** A file's content: each piece with its offset. */
type Pieces = Iterable<readonly [offset: number, bytes: Uint8Array]>;

function* inSequence(chunks: readonly Uint8Array[]): Pieces {
  let offset = 0;
  for (const chunk of chunks) {
    yield [offset, chunk];
    offset += chunk.length;
  }
}

/** Weights on disk pass through memory one at a time. */
function* weightPieces(offsets: ReadonlyMap<Constant, number>): Pieces {
  for (const [constant, offset] of offsets) yield [offset, constant.deferred?.read() ?? constant.bytes];
}

async function writePieces(path: string, pieces: Pieces, signal: AbortSignal | undefined): Promise<void> {
  const handle = await open(path, "wx");
  try {
    for (const [offset, bytes] of pieces) {
      throwIfAborted(signal, "Saving the model");
      for (let done = 0; done < bytes.length; ) {
        const part = bytes.subarray(done, done + LARGEST_TRANSFER);
        done += (await handle.write(part, 0, part.length, offset + done)).bytesWritten;
      }
    }
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** No file is replaced until all are written in full. */
async function writeAtomically(files: ReadonlyMap<string, Pieces>, signal: AbortSignal | undefined): Promise<void> {
  const drafts = Array.from(files, ([path, pieces]) => ({
    path,
    pieces,
    draft: join(dirname(path), `.${crypto.randomUUID()}.tmp`),
  }));
  try {
    for (const { draft, pieces } of drafts) await writePieces(draft, pieces, signal);
    for (const { draft, path } of drafts) await rename(draft, path);
  } finally {
    await Promise.all(drafts.map(({ draft }) => rm(draft, { force: true })));
  }
}

function weightsFileName(path: string, externalData: SaveOptions["externalData"]): string {
  if (typeof externalData !== "string") return `${basename(path)}.data`;
  if (/^\.{0,2}$|[\\/]/.test(externalData) || externalData === basename(path)) {
    const expected = "the name of another file in the model's folder";
    fail("InvalidFilename", `The option externalData is ${quote(externalData)}, expected ${expected}.`);
  }
  return externalData;
}

async function save(path: string, { graph, header }: ModelFile, { externalData, signal }: SaveOptions): Promise<void> {
  const folder = await realpath(dirname(path));
  const location = weightsFileName(path, externalData);
  const offsets = new Map<Constant, number>();
  let end = 0;
  const place: PlaceTensor = (constant) => {
    const offset = offsets.get(constant) ?? Math.ceil(end / ALIGNMENT) * ALIGNMENT;
    offsets.set(constant, offset);
    end = Math.max(end, offset + constant.byteLength);
    return { location, offset, length: constant.byteLength };
  };
  const fitsInside = !externalData && weightBytes(graph) <= LARGEST_FILE;
  let chunks = fitsInside ? encode("Model", writeModel(graph, header)) : undefined;
  if (chunks === undefined || totalLength(chunks) > LARGEST_FILE) {
    if (externalData === false) checkFileSize(chunks ? totalLength(chunks) : weightBytes(graph));
    chunks = encode("Model", writeModel(graph, header, { placeWeight: place, placeInner: place }));
    checkFileSize(totalLength(chunks));
  }
  const files = new Map<string, Pieces>();
  if (offsets.size > 0) files.set(join(folder, location), weightPieces(offsets));
  files.set(join(folder, basename(path)), inSequence(chunks));
  for (const { deferred } of constantsOf(graph)) {
    if (deferred instanceof DiskBytes) for (const replaced of files.keys()) deferred.rescueFrom(replaced);
  }
  await writeAtomically(files, signal);
}

export async function saveModelFile(path: string, file: ModelFile, options: SaveOptions): Promise<void> {
  try {
    await save(path, file, options);
  } catch (error) {
    if (error instanceof SardonyxError) throw error;
    fail("InvalidFilename", `The model cannot be saved as ${quote(path)}: ${quote(messageOf(error))}.`, error);
  }
}
