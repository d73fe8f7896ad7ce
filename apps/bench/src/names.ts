// What a contender's name says. After a slash comes an engine's provider, or the instruction set of `jit-native`.

const NODE_ONLY = ["jit-native", "cpu-native", "onnxruntime-node"];

/** The engine that each backend would replace. */
const RIVALS = new Map([
  ["jit-native", "onnxruntime-node"],
  ["cpu-native", "onnxruntime-node"],
  ["jit", "onnxruntime-web"],
  ["wasm", "onnxruntime-web"],
  ["webgpu", "onnxruntime-node/webgpu"],
]);

export interface Contenders {
  readonly backends: readonly string[];
  readonly engines: readonly string[];
}

export function runsInChromium(name: string): boolean {
  return !NODE_ONLY.includes(name.split("/")[0]);
}

export function forChromium<Settings extends Contenders>(settings: Settings): Settings {
  const { backends, engines } = settings;
  return { ...settings, backends: backends.filter(runsInChromium), engines: engines.filter(runsInChromium) };
}

export function rivalOf(backend: string): string | undefined {
  return RIVALS.get(backend.split("/")[0]);
}

/** The backends that stand beside an engine in a short table: those that would replace it, or all if it is alone. */
export function challengersOf(engine: string, { backends, engines }: Contenders): string[] {
  return backends.filter((backend) => backend !== "auto" && (engines.length === 1 || rivalOf(backend) === engine));
}
