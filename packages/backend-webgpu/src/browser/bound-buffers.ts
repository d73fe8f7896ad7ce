import type { Tensor } from "@sardonyx/core/kit";
import type { Tensor as EngineTensor, TensorFactory } from "onnxruntime-common";
import type { AttachedBuffers, NamedTensors } from "../platform.ts";
import { type Attachment, copyAttached, readAttached } from "./attachment.ts";
import { FULL_USAGE, roundUp } from "./copy.ts";

/** The engine copies whole multiples of this, and in either direction. */
const ENGINE_ALIGNMENT = 16;

/** `bound` is the caller's buffer where the engine can use it as it is, and else one of ours. */
type Binding = Attachment & { readonly bound: GPUBuffer };

/** Buffers of the engine's own device, whose data never leaves the GPU. */
export class BoundBuffers implements AttachedBuffers {
  readonly #tensors: NamedTensors;
  readonly #device: GPUDevice;
  readonly #bindings: ReadonlyMap<string, Binding>;

  constructor(device: GPUDevice, module: { readonly Tensor: TensorFactory }, attachments: readonly Attachment[]) {
    const bindings = attachments.map((attachment): Binding => {
      const { given, bytes } = attachment;
      const size = roundUp(bytes, ENGINE_ALIGNMENT);
      // A shader cannot write a buffer that it reads, so one that is attached twice is bound through copies.
      const isShared = attachments.some((other) => other !== attachment && other.given === given);
      const fits = given.size >= size && (given.usage & FULL_USAGE) === FULL_USAGE && !isShared;
      return { ...attachment, bound: fits ? given : device.createBuffer({ size, usage: FULL_USAGE }) };
    });
    this.#device = device;
    this.#bindings = new Map(bindings.map((binding) => [binding.value.name, binding]));
    this.#tensors = new Map(
      bindings.map(({ value, bound, dtype, dims }) => [
        value.name,
        module.Tensor.fromGpuBuffer(bound, { dataType: dtype as EngineTensor.GpuBufferDataTypes, dims }),
      ]),
    );
  }

  async around(run: (given: NamedTensors) => Promise<NamedTensors>): Promise<void> {
    const device = this.#device;
    const copied = [...this.#bindings.values()].filter(({ given, bound }) => given !== bound);
    await Promise.all(copied.map((each) => each.isInput && copyAttached(device, each, each.given, each.bound)));
    await run(this.#tensors);
    await Promise.all(copied.map((each) => each.isInput || copyAttached(device, each, each.bound, each.given)));
  }

  download(name: string): Promise<Tensor> {
    return readAttached(this.#device, this.#bindings.get(name) as Binding);
  }

  dispose(): void {
    for (const { given, bound } of this.#bindings.values()) if (bound !== given) bound.destroy();
  }
}
