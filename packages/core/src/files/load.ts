import { checkLimit, fail, inContext, type Limits, quote, throwIfAborted } from "../errors/index.ts";
import { type ModelFile, readModel } from "../onnx/index.ts";
import { describeUrl, download } from "./download.ts";
import { type ExternalFile, MemoryFile, missingFile, segmentsOf } from "./external-file.ts";
import { fileSystem } from "./file-system.ts";
import type { LoadOptions, ModelSource } from "./options.ts";

type Place =
  { readonly bytes: Uint8Array } | { readonly blob: Blob } | { readonly path: string } | { readonly url: string };

interface OpenedModel {
  readonly bytes: Uint8Array;
  /** For messages. */
  readonly name?: string;
  readonly openBeside?: (location: string) => ExternalFile;
}

function bytesIn(source: ArrayBufferView | ArrayBuffer, role: string): Uint8Array {
  try {
    return ArrayBuffer.isView(source)
      ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
      : new Uint8Array(source);
  } catch (error) {
    return fail("StdError", `${role} is detached: its buffer was transferred.`, error);
  }
}

/** Goes by tags rather than classes, which differ from realm to realm. */
function placeOf(source: ModelSource, role: string): Place {
  if (ArrayBuffer.isView(source)) return { bytes: bytesIn(source, role) };
  const tag = Object.prototype.toString.call(source).slice("[object ".length, -1);
  if (tag.endsWith("ArrayBuffer")) return { bytes: bytesIn(source as ArrayBuffer, role) };
  if (tag === "Blob" || tag === "File") return { blob: source as Blob };
  if ((tag !== "String" && tag !== "URL") || source === "") {
    const given = source === "" ? "an empty string" : tag;
    fail("InvalidFilename", `${role} must be a path, a URL, a Uint8Array, an ArrayBuffer or a Blob, but is ${given}.`);
  }
  const path = fileSystem?.pathOf(source as string | URL);
  return path === undefined ? { url: String(source) } : { path };
}

async function readBlob(blob: Blob, file: string, { onProgress }: LoadOptions): Promise<Uint8Array> {
  const buffer = await blob.arrayBuffer().catch((error) => {
    throw inContext(error, `Reading ${quote(file)}`, "InvalidFilename");
  });
  onProgress?.({ file, loaded: blob.size, total: blob.size });
  return new Uint8Array(buffer);
}

/** Ends in a slash, and is relative if `url` is. */
function folderOf(url: string): string {
  const [, origin = "", folder = origin ? "/" : "./"] = /^((?:\w+:)?\/\/[^/?#]*)?([^?#]*\/)?/.exec(url) ?? [];
  return origin + folder;
}

function remoteFile(url: string, options: LoadOptions, redirect?: RequestRedirect): ExternalFile {
  return new MemoryFile(
    describeUrl(url),
    async (needed, signal) => (await download(url, { ...options, signal, needed, redirect })).bytes,
  );
}

function suppliedFile(name: string, source: ModelSource, options: LoadOptions): ExternalFile {
  const place = placeOf(source, `The external data ${quote(name)}`);
  if ("bytes" in place) return new MemoryFile(name, place.bytes);
  if ("blob" in place) return new MemoryFile(name, () => readBlob(place.blob, name, options));
  return "url" in place ? remoteFile(place.url, options) : (fileSystem?.open(place.path) ?? missingFile(name));
}

async function openModel(place: Place, limits: Limits, options: LoadOptions): Promise<OpenedModel> {
  const checkSize = (size: number): void => checkLimit(limits, "fileBytes", size, "The model's size in bytes");
  if ("bytes" in place) return place;
  if ("blob" in place) {
    checkSize(place.blob.size);
    return { bytes: await readBlob(place.blob, (place.blob as File).name ?? "blob", options) };
  }
  if ("path" in place) {
    const disk = fileSystem as NonNullable<typeof fileSystem>;
    const bytes = await disk.readModel(place.path, limits, options);
    return { bytes, name: place.path, openBeside: (location) => disk.openBeside(place.path, location) };
  }
  const { bytes, isDirect } = await download(place.url, { ...options, checkSize });
  if (/^(data|blob):/i.test(place.url)) return { bytes };
  const openBeside = (location: string): ExternalFile => {
    const url = folderOf(place.url) + segmentsOf(location).map(encodeURIComponent).join("/");
    // A hub redirects every file to its storage. A server that gave the model itself must give the weights too.
    return remoteFile(url, options, isDirect ? "error" : "follow");
  };
  return { bytes, name: describeUrl(place.url), openBeside };
}

export async function loadModelFile(source: ModelSource, limits: Limits, options: LoadOptions): Promise<ModelFile> {
  const { signal, externalData = {} } = options;
  throwIfAborted(signal, "Loading the model");
  const { bytes, name, openBeside = missingFile } = await openModel(placeOf(source, "A model"), limits, options);
  throwIfAborted(signal, "Loading the model");
  const supplied = new Map<string, ModelSource>(
    Symbol.iterator in externalData ? externalData : Object.entries(externalData),
  );
  const files = new Map<string, ExternalFile>();
  const openFile = (location: string): ExternalFile => {
    const given = supplied.get(location) ?? supplied.get(segmentsOf(location).join("/"));
    return given === undefined ? openBeside(location) : suppliedFile(location, given, options);
  };
  try {
    return readModel(bytes, {
      limits,
      openExternal(range, tensorName) {
        const file = files.get(range.location) ?? openFile(range.location);
        files.set(range.location, file);
        return Object.assign(file.range(range, tensorName), { location: range.location });
      },
    });
  } catch (refusal) {
    const lookalikes = await import("./lookalikes.ts").catch(() => undefined);
    const error = lookalikes?.withLookalike(refusal, bytes) ?? refusal;
    throw name === undefined ? error : inContext(error, `Reading ${quote(name)}`, "ONNXParseError");
  }
}
