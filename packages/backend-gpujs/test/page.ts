import { checkGenerated } from "@sardonyx/conformance";
import { loadModel } from "@sardonyx/core";
import "../src/index.ts";
import { oneLayer } from "./one-layer.ts";

export const shortfalls = (kind: string, seeds: number) =>
  checkGenerated(kind, { backend: "gpujs", config: { mode: "webgl2" } }, seeds);

const live = new Set();
const { createTexture, deleteTexture } = WebGL2RenderingContext.prototype;
Object.assign(WebGL2RenderingContext.prototype, {
  createTexture() {
    const texture = createTexture.call(this);
    live.add(texture);
    return texture;
  },
  deleteTexture(texture) {
    live.delete(texture);
    deleteTexture.call(this, texture);
  },
});

/** The number of textures after each of the runs of one model, and after each build and disposal. */
export async function countTextures(runs: number, builds: number) {
  const counts = { runs: new Set(), builds: new Set() };
  const feeds = { input0: [1, 2, 3, 4, 5] };
  let reason = "";
  for (let build = 0; build < builds; build++) {
    const model = await loadModel(oneLayer(), { backend: "gpujs" });
    reason = model.placement[0].reason;
    for (let run = 0; run < (build === 0 ? runs : 1); run++) {
      await model.infer(feeds);
      counts.runs.add(live.size);
    }
    await model.dispose();
    counts.builds.add(live.size);
  }
  return { runs: [...counts.runs], builds: [...counts.builds], reason };
}
