// Trained by scripts/train_digits.py on digits from the MNIST database of Yann LeCun, Corinna Cortes and
// Christopher J. C. Burges.
import { modelBase64, sampleBase64 } from "./digits.generated.ts";

function decode(base64: string): Uint8Array {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/**
 * The ONNX file of a digit classifier. Its input `image` is float32 [batch,1,28,28], a light digit on a dark ground
 * with pixels from 0 to 1, and its output `probabilities` is float32 [batch,10].
 */
export const digitsModel: Uint8Array = decode(modelBase64);

/** A drawing of a 3, as the classifier takes it. */
export const sampleDigit: { readonly dtype: "float32"; readonly dims: readonly number[]; readonly data: Float32Array } =
  {
    dtype: "float32",
    dims: [1, 1, 28, 28],
    data: Float32Array.from(decode(sampleBase64), (pixel) => pixel / 255),
  };
