import type { Kernels } from "../definition.ts";
import { dequantizePacked } from "./blocks.kernel.ts";
import { pack, unpack } from "./codes.kernel.ts";

export const kernels: Kernels = { DequantizePacked: dequantizePacked, Pack: pack, Unpack: unpack };
