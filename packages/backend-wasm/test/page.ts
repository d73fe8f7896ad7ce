import { loadModel } from "@sardonyx/core";
import "../src/index.ts";

export async function infer(url: string, feeds: Record<string, number[]>, config: { threads: number }) {
  const model = await loadModel(url, { backend: "wasm", config });
  const { y } = await model.infer(feeds);
  await model.dispose();
  return y.data;
}
