import { allocateStorage, elementCount, type Tensor } from "@sardonyx/core/kit";
import type { Tensor as OrtTensor } from "onnxruntime-common";
import { toOrtTensor } from "./tensors.ts";

/** A tensor of onnxruntime's own class, on the CPU, whose elements are fetched when its `data` is first read. */
export function deferredTensor({ dtype, dims }: Tensor, owner: string, read: () => Tensor): OrtTensor {
  const tensor = toOrtTensor({ dtype, dims: [0], data: allocateStorage(dtype, 0) }, owner);
  // `cpuData` is where the class keeps its elements. It is no accessor, since transformers.js looks at it in every run.
  Object.assign(tensor, { dims: [...dims], size: elementCount(dims), cpuData: undefined });
  return Object.defineProperty(tensor, "data", {
    configurable: true,
    enumerable: true,
    get(): OrtTensor.DataType {
      if (tensor.location === "cpu") Object.assign(tensor, { cpuData: toOrtTensor(read(), owner).data });
      Reflect.deleteProperty(tensor, "data");
      return tensor.data;
    },
  });
}
