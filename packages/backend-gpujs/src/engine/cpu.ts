import { range } from "@sardonyx/core/kit";
import { LANES } from "../source/texture-size.ts";
import { addNatives, createKernel, type Device, type GpuJs } from "./device.ts";

/** gpu.js runs the same kernels as JavaScript, on an array of texels. */
export function openCpu({ GPU }: GpuJs): Device {
  return {
    description: 'the mode "cpu"',
    isHardware: false,
    isLost: false,
    upload(count) {
      const floats = new Float32Array(count * LANES);
      return {
        texels: range(count).map((texel) => floats.subarray(texel * LANES, (texel + 1) * LANES)),
        write: (given) => floats.set(given.subarray(0, floats.length)),
        dispose() {},
      };
    },
    kernel(source, count, operands) {
      // A GPU keeps its kernels of this mode for ever, so each gets its own.
      const gpu = addNatives(new GPU({ mode: "cpu" }), "javascript");
      const kernel = createKernel(
        gpu,
        source,
        [count],
        operands.map(() => "Array"),
      );
      const result = {
        texels: undefined as unknown,
        run(): void {
          result.texels = kernel(...operands.map((operand) => operand.texels as never));
        },
        dispose() {},
      };
      return result;
    },
    idle: async () => {},
    read(store, count) {
      const floats = new Float32Array(count * LANES);
      for (const [i, texel] of (store.texels as Float32Array[]).entries()) floats.set(texel, i * LANES);
      return floats;
    },
  };
}
