import { checkGenerated } from "@sardonyx/conformance";
import { loadModel } from "@sardonyx/core";
import "../src/index.ts";
import { network } from "./models.ts";

export { countTensors } from "./counts.ts";

export const shortfalls = (kind: string, seeds: number) =>
  checkGenerated(kind, { backend: "tfjs", config: { engine: "webgl" } }, seeds);

export async function chosenEngine(config: { wasmPaths: string }) {
  await using model = await loadModel(network(), { backend: "tfjs", config });
  return model.placement[0].reason;
}
