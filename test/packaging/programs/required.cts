import { loadModel, type Model } from "sardonyx";
import { digitsModel } from "sardonyx/digits";
import { InferenceSession } from "sardonyx/onnxruntime";

export const load = (): Promise<Model> => loadModel(digitsModel);

export async function inputNames(): Promise<readonly string[]> {
  // @ts-expect-error This shows that the declarations were found.
  await loadModel(0);
  return (await InferenceSession.create(digitsModel)).inputNames;
}
