import type { Tensor } from "@sardonyx/core/kit";
import { type EngineModule, toEngineTensor } from "@sardonyx/ort-session";
import type { Tensor as EngineTensor } from "onnxruntime-common";
import type { AttachedBuffers, NamedTensors } from "../platform.ts";
import { type Attachment, readAttached, writeAttached } from "./attachment.ts";

/** Buffers of a device that the engine did not make. It cannot bind them, so their data passes through the CPU. */
export class StagedBuffers implements AttachedBuffers {
  readonly #device: GPUDevice;
  readonly #module: EngineModule;
  readonly #attachments: ReadonlyMap<string, Attachment>;

  constructor(device: GPUDevice, module: EngineModule, attachments: readonly Attachment[]) {
    this.#device = device;
    this.#module = module;
    this.#attachments = new Map(attachments.map((attachment) => [attachment.value.name, attachment]));
  }

  async around(run: (given: NamedTensors) => Promise<NamedTensors>): Promise<void> {
    const inputs = new Map<string, EngineTensor>();
    for (const [name, { isInput }] of this.#attachments) {
      if (isInput) inputs.set(name, toEngineTensor(this.#module, await this.download(name)));
    }
    for (const [name, { data }] of await run(inputs)) {
      const attachment = this.#attachments.get(name);
      if (attachment !== undefined) await writeAttached(this.#device, attachment, data as ArrayBufferView);
    }
  }

  download(name: string): Promise<Tensor> {
    return readAttached(this.#device, this.#attachments.get(name) as Attachment);
  }

  dispose(): void {}
}
