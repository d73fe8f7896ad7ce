import { lowerNode, messageOf, type Node, operatorOf, quote, type Verdict } from "@sardonyx/core/kit";
import type { EngineModule } from "./engine.ts";

const ENGINE_DOMAINS = /^(|ai\.onnx\.(ml|preview)|com\.microsoft(\.(nchwc|experimental|dml))?|com\.ms\..*)$/;

const LACKING_DTYPES = /^float[46]e/;

const isInEngineDomain = ({ domain }: Node): boolean => ENGINE_DOMAINS.test(domain);

/** Refuses what can never work. Whether the engine has a kernel for the rest shows only when it builds the model. */
export function engineSupports(node: Node): Verdict {
  if (!isInEngineDomain(node) && !lowerNode(node).every(isInEngineDomain)) {
    return { ok: false, reason: `onnxruntime has no operators of the domain ${quote(node.domain)}` };
  }
  const operator = operatorOf(node);
  if (node.domain === "" && operator !== undefined && operator.family === undefined) {
    return { ok: false, reason: "onnxruntime cannot call a kernel given to registerOperator" };
  }
  const lacking = [...node.inputs, ...node.outputs].find((value) => LACKING_DTYPES.test(value?.dtype ?? ""));
  if (lacking !== undefined) return { ok: false, reason: `onnxruntime has no kernels for ${lacking.dtype}` };
  if (node.is("ImageDecoder")) return { ok: false, reason: "onnxruntime has no image decoders" };
  if (node.inputs.some((input) => input?.type.kind === "map")) {
    return { ok: false, reason: "onnxruntime's JavaScript API cannot take a map" };
  }
  return { ok: true };
}

/** Whether `load` can import the engine's package, and if not, what to install. */
export async function availabilityOf(packageName: string, load: () => Promise<EngineModule>): Promise<Verdict> {
  const install = `Install it with: npm install ${packageName}`;
  try {
    const { env, InferenceSession } = await load();
    // A bundler may put an empty module in place of a missing one.
    if (InferenceSession === undefined)
      return { ok: false, reason: `${packageName} is not in this bundle. ${install}` };
    if (!("sardonyx" in env.versions)) return { ok: true };
    return { ok: false, reason: `${packageName} is an alias of sardonyx/onnxruntime here, so there is no engine` };
  } catch (error) {
    return { ok: false, reason: `${packageName} could not be loaded. ${install} (${messageOf(error).split("\n")[0]})` };
  }
}

/** What an engine spends on a run besides the arithmetic. */
export const engineOverhead = { microsecondsPerCall: 30, microsecondsPerNode: 1 } as const;
