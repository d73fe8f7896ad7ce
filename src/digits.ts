// The entry `sardonyx/digits`: the embedded model, whose output's type is known.
import type { TensorOf } from "../packages/core/src/tensor/typed.ts";
import { digitsModel as bytes } from "../packages/digits/src/index.ts";

export { sampleDigit } from "../packages/digits/src/index.ts";

/**
 * The ONNX file of a digit classifier. Its input `image` is float32 [batch,1,28,28], a light digit on a dark ground
 * with pixels from 0 to 1, and its output `probabilities` is float32 [batch,10].
 */
export const digitsModel: Uint8Array & {
  readonly "~outputs"?: Record<string, TensorOf> & { probabilities: TensorOf<"float32"> };
} = bytes;
