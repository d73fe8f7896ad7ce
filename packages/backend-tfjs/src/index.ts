import { registerBackend } from "@sardonyx/core";
import { makeTfjsBackend } from "./backend.ts";
import { loadWasm } from "./engine/start.ts";

/** A software WebGL is far slower than the wasm engine. */
function objectionToWebGl(): string | undefined {
  const gl = typeof OffscreenCanvas === "undefined" ? null : new OffscreenCanvas(1, 1).getContext("webgl2");
  if (gl === null) return "there is no WebGL2";
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  const renderer = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(renderer) ? "its adapter is a software one" : undefined;
}

registerBackend(
  makeTfjsBackend([
    { name: "webgl", load: () => import("@tensorflow/tfjs-backend-webgl"), objection: objectionToWebGl },
    { name: "wasm", load: loadWasm },
    { name: "cpu", load: () => import("@tensorflow/tfjs-backend-cpu") },
  ]),
);
