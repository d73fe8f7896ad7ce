import type { Limits } from "../errors/index.ts";

/** A path (in Node), a URL, or the file itself. Bytes are not copied, and must not change afterwards. */
export type ModelSource = string | URL | Uint8Array | ArrayBuffer | Blob;

export interface Progress {
  /** The path, the URL or the name of the file that is being read. */
  readonly file: string;
  /** In bytes. */
  readonly loaded: number;
  /** `undefined` when the server does not say. */
  readonly total: number | undefined;
}

export interface LoadOptions {
  readonly signal?: AbortSignal | undefined;
  readonly limits?: Partial<Limits> | undefined;
  /** Also hears of the external weights, when they are downloaded later. */
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  /** Makes every request in place of the global `fetch`, such as to add headers or a cache. */
  readonly fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
  /** Files of external weights, by the names that the model gives them. These win over files beside the model. */
  readonly externalData?: Readonly<Record<string, ModelSource>> | ReadonlyMap<string, ModelSource> | undefined;
}

export interface SaveOptions {
  /** `true` puts the weights in `<file name>.data` beside the model, and a string names that file. */
  readonly externalData?: boolean | string | undefined;
  readonly signal?: AbortSignal | undefined;
}
