import type * as Ort from "onnxruntime-common";

export type Engine = Pick<typeof Ort, "InferenceSession" | "Tensor" | "env">;

/** How a platform imports each backend and engine that it has. */
export interface Platform {
  readonly backends: Readonly<Record<string, () => Promise<unknown>>>;
  readonly engines: Readonly<Record<string, () => Promise<Engine>>>;
}
