import { checkGenerated, Random, Sketch } from "@sardonyx/conformance";
import { loadModel, makeModelData } from "@sardonyx/core";
import { Graph } from "@sardonyx/core/kit";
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

/** Where an axis fills one texel, a position in its second part is a constant, and may be negative. */
export async function joinInOneTexel() {
  const s = new Sketch(new Random("join"));
  const x = s.input("float32", [2, 2]);
  const y = s.op("Concat", [x, s.op("Neg", [x])], { axis: 1 });
  await using model = await loadModel(makeModelData(new Graph({ inputs: [x], outputs: [y] })), { backend: "gpujs" });
  return [...(await model.infer({ input0: [5, 6, 7, 8] }))[y.name].data];
}
