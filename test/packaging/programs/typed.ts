import "sardonyx/jit";
import "sardonyx/wasm";
import { type ErrorCode, loadModel, type Model, SardonyxError, type Tensor } from "sardonyx";
import { digitsModel, sampleDigit } from "sardonyx/digits";

export async function classify(image: Tensor = sampleDigit): Promise<Tensor | ErrorCode> {
  const model: Model = await loadModel(digitsModel, { backend: "jit", dims: { batch: 1 } });
  // @ts-expect-error This shows that the declarations were found: `any` would accept a number as a name.
  model.readBuffer(0);
  try {
    return (await model.infer({ image })).probabilities;
  } catch (error) {
    if (error instanceof SardonyxError) return error.code;
    throw error;
  }
}
