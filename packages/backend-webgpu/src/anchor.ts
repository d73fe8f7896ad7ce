import { makeModelData } from "@sardonyx/core";
import { Draft, type DType, Graph, inputValue, tensorType } from "@sardonyx/core/kit";
import type { EngineModule } from "@sardonyx/ort-session";
import type { InferenceSession } from "onnxruntime-common";

/**
 * A session that negates `x`. The engine makes its device with its first session and destroys it, with every compiled
 * shader, after its last. Keeping one of these open spares each later model that cost.
 */
export function openAnchor(module: EngineModule, dtype: DType, settings: object): Promise<InferenceSession> {
  const x = inputValue("x", tensorType(dtype, [1]));
  const graph = new Graph({ inputs: [x], outputs: [new Draft({ opset: 13 }).op("Neg", [x])] });
  return module.InferenceSession.create(makeModelData(graph).toONNX(), {
    executionProviders: ["webgpu"],
    intraOpNumThreads: 1,
    logSeverityLevel: 4,
    extra: { ep: { webgpuexecutionprovider: settings } },
  });
}
