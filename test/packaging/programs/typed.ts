import "sardonyx/jit";
import "sardonyx/wasm";
import { buildGraph, type ErrorCode, type Graph, loadModel, type Model, SardonyxError, type Tensor } from "sardonyx";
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

export const topFive = (): Graph =>
  buildGraph((g) => {
    const logits = g.input("logits", "float32", [1, 10]);
    // @ts-expect-error Softmax has no such attribute.
    g.softmax(logits, { axes: [1] });
    const [scores, classes] = g.topK(g.softmax(logits, { axis: 1 }), 5);
    return { scores, classes };
  });
