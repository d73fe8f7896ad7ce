import { fail, messageOf, quote, SardonyxError, throwIfAborted } from "../errors/index.ts";
import type { LoadOptions } from "./options.ts";

export interface DownloadOptions extends Pick<LoadOptions, "signal" | "onProgress" | "fetch"> {
  /** Sees the size that the server announces and each size reached, and may throw. */
  readonly checkSize?: (bytes: number) => void;
  /** The download stops once it has this many bytes. */
  readonly needed?: number;
  readonly redirect?: RequestRedirect;
}

export interface Download {
  readonly bytes: Uint8Array;
  /** True only when the response shows that it came from the URL itself. One made by `new Response` has no URL. */
  readonly isDirect: boolean;
}

/** A query or a password may be a secret, so messages leave them out. */
export function describeUrl(url: string): string {
  return url.replace(/[?#].*/s, "").replace(/\/\/[^/]*@/, "//");
}

async function readBody(response: Response, file: string, options: DownloadOptions): Promise<Uint8Array> {
  const { signal, onProgress, checkSize, needed = Number.POSITIVE_INFINITY } = options;
  const announced = Number(response.headers.get("content-length")) || 0;
  const reader = response.body?.getReader();
  try {
    checkSize?.(announced);
    let bytes = new Uint8Array(Math.min(announced, needed));
    let loaded = 0;
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      throwIfAborted(signal, "The download");
      const part = chunk.value.subarray(0, needed - loaded);
      checkSize?.(loaded + part.length);
      if (loaded + part.length > bytes.length) {
        const grown = new Uint8Array(Math.min(needed, Math.max(loaded + part.length, bytes.length * 2)));
        grown.set(bytes);
        bytes = grown;
      }
      bytes.set(part, loaded);
      loaded += part.length;
      // A compressed body's announced length is not that of the file.
      const isTotalKnown = loaded <= announced && !response.headers.has("content-encoding");
      onProgress?.({ file, loaded, total: isTotalKnown ? Math.min(announced, needed) : undefined });
      if (loaded === needed) break;
    }
    return loaded === bytes.length ? bytes : bytes.slice(0, loaded);
  } finally {
    reader?.cancel().catch(() => {});
  }
}

export async function download(url: string, options: DownloadOptions): Promise<Download> {
  const { fetch: request = fetch, signal, redirect } = options;
  const file = describeUrl(url);
  try {
    const response = await request(url, { signal, redirect });
    const isDirect = Boolean(response.url) && !response.redirected;
    if (response.ok) return { bytes: await readBody(response, file, options), isDirect };
    response.body?.cancel().catch(() => {});
    const status = `${response.status} ${response.statusText.replace(/[^\w ]/g, "")}`.trim();
    return fail("InvalidFilename", `Downloading ${quote(file)} failed: the server answered ${status}.`);
  } catch (error) {
    throwIfAborted(signal, `Downloading ${quote(file)}`);
    if (error instanceof SardonyxError) throw error;
    // Node's fetch says only "fetch failed", and keeps the reason in the cause.
    const reason = messageOf((error as Error | undefined)?.cause ?? error).replaceAll(url, file);
    return fail("InvalidFilename", `Downloading ${quote(file)} failed: ${reason}.`, error);
  }
}
