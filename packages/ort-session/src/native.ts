// Loads onnxruntime-node. Only Node's backends import this file.
import { runInThisContext } from "node:vm";
import type { TypedArray } from "@sardonyx/core/kit";
import type { InferenceSession, Tensor } from "onnxruntime-common";
import type { EngineModule } from "./engine.ts";

/** A test runner such as Jest runs modules in a realm of their own, whose classes are not these. */
const mainGlobals = (): typeof globalThis => runInThisContext("globalThis");

function inMainRealm<Data>(data: Data): Data {
  if (!ArrayBuffer.isView(data)) return data;
  const { buffer, byteOffset, length, [Symbol.toStringTag]: name } = data as unknown as TypedArray;
  return Reflect.construct(mainGlobals()[name], [buffer, byteOffset, length]);
}

/** The engine's addon makes arrays in the main realm, and its classes take only their own realm's, so it is loaded there. */
function loadInMainRealm(): EngineModule {
  const { process: mainProcess } = mainGlobals();
  // A realm's `process.env` is a copy, which native code does not see.
  if (process.env.ORT_DISABLE_TELEMETRY !== undefined)
    mainProcess.env.ORT_DISABLE_TELEMETRY = process.env.ORT_DISABLE_TELEMETRY;
  const engine: EngineModule = mainProcess.getBuiltinModule("node:module").createRequire(import.meta.url)(
    "onnxruntime-node",
  );
  const create = (model: Uint8Array, options?: InferenceSession.SessionOptions): Promise<InferenceSession> =>
    engine.InferenceSession.create(inMainRealm(model), options);
  return {
    env: engine.env,
    InferenceSession: { create } as EngineModule["InferenceSession"],
    Tensor: new Proxy(engine.Tensor, {
      construct: (target, args): Tensor => Reflect.construct(target, args.map(inMainRealm)),
    }),
  };
}

export async function loadNativeEngine(): Promise<EngineModule> {
  return mainGlobals().Object === Object ? import("onnxruntime-node") : loadInMainRealm();
}
