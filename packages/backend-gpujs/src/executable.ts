import type { CompileContext, Executable, Placement, RunContext, Tensor, Value } from "@sardonyx/core";
import { checkLimit, fail, inContext, throwIfAborted, zeros } from "@sardonyx/core/kit";
import type { Device, Kernel, Store, Upload } from "./engine/device.ts";
import { floatsFor, fromFloats, toFloats } from "./floats.ts";
import type { Buffer, Plan } from "./plan/plan.ts";
import { checkIndexable } from "./plan/term.ts";
import { LANES } from "./source/texture-size.ts";
import { leaseWeight } from "./weights.ts";

/** A run with fewer reads than this is over sooner than a timer could tell. */
const MOST_READS_TO_BLOCK_FOR = 2 ** 22;
/** A build lets the page breathe this often. */
const MILLISECONDS_BETWEEN_PAUSES = 100;

/** Every texture is made by the build, and each kernel draws to its own. A run allocates nothing on the GPU. */
export class GpuJsExecutable implements Executable {
  readonly freshOutputs = true;
  readonly placement: readonly Placement[];
  readonly #plan: Plan;
  readonly #device: Device;
  readonly #stores = new Map<Buffer, Store>();
  readonly #inputs: ({ readonly upload: Upload; readonly floats: Float32Array } | undefined)[] = [];
  readonly #kernels: Kernel[] = [];

  constructor(plan: Plan, device: Device, placement: readonly Placement[]) {
    this.#plan = plan;
    this.#device = device;
    this.placement = placement;
  }

  /** Uploads the weights and compiles the kernels. What it made is released if it fails. */
  async build(context: CompileContext): Promise<this> {
    try {
      await this.#allocate(context);
      return this;
    } catch (error) {
      this.dispose();
      throw error;
    } finally {
      this.#checkNotLost();
    }
  }

  async run(inputs: readonly Value[], { signal }: RunContext): Promise<readonly Value[]> {
    const [plan, device] = [this.#plan, this.#device];
    const read = (buffer: Buffer): Float32Array => device.read(this.#storeOf(buffer), buffer.texels);
    try {
      for (const [i, input] of this.#inputs.entries()) {
        input?.floats.set(toFloats(inputs[i] as Tensor, `The input ${plan.inputs[i].label}`));
        input?.upload.write(input.floats);
      }
      for (const kernel of this.#kernels) kernel.run();
      if (plan.reads > MOST_READS_TO_BLOCK_FOR) await device.idle(signal);
      for (const { flag, code, message } of plan.checks) if (read(flag)[0] !== 0) fail(code, message);
      return plan.outputs.map(({ view, dtype, dims }) =>
        view ? fromFloats(read(view.buffer), view.layout, dtype) : zeros(dtype, dims),
      );
    } finally {
      this.#checkNotLost();
    }
  }

  dispose(): void {
    for (const store of this.#stores.values()) store.dispose();
    this.#stores.clear();
  }

  async #allocate({ limits, signal }: CompileContext): Promise<void> {
    const { inputs, kernels, outputs } = this.#plan;
    const texels = [...inputs.flatMap(({ view }) => view?.buffer ?? []), ...kernels].map((buffer) => buffer.texels);
    const bytes = texels.reduce((total, count) => total + count, 0) * LANES * Float32Array.BYTES_PER_ELEMENT;
    checkLimit(limits, "arenaBytes", bytes, "The size in bytes of the working textures");
    for (const { view } of inputs) {
      const input = view && { upload: this.#device.upload(view.buffer.texels), floats: floatsFor(view.buffer.texels) };
      if (view && input) this.#stores.set(view.buffer, input.upload);
      this.#inputs.push(input);
    }
    let lastPause = performance.now();
    for (const buffer of kernels) {
      this.#addKernel(buffer);
      if (performance.now() - lastPause < MILLISECONDS_BETWEEN_PAUSES) continue;
      await new Promise((resolve) => setTimeout(resolve));
      throwIfAborted(signal, "The build");
      lastPause = performance.now();
    }
    for (const { view } of outputs) if (view) this.#storeOf(view.buffer);
  }

  #addKernel(buffer: Plan["kernels"][number]): void {
    try {
      const operands = buffer.operands.map((operand) => this.#storeOf(operand));
      const kernel = this.#device.kernel(buffer.source, buffer.texels, operands);
      this.#stores.set(buffer, kernel);
      this.#kernels.push(kernel);
    } catch (error) {
      throw inContext(error, `The kernel for the ${buffer.label}`, "BackendError");
    }
  }

  #storeOf(buffer: Buffer): Store {
    if (buffer.kind === "weight" && !this.#stores.has(buffer)) {
      checkIndexable(buffer.texels, `The number of texels in ${buffer.label}`);
      this.#stores.set(buffer, leaseWeight(this.#device, buffer));
    }
    return this.#stores.get(buffer) ?? fail("ModelDisposed", "The model's textures have been released.");
  }

  /** A lost context gives zeros and odd errors. This says why, in their place. */
  #checkNotLost(): void {
    if (!this.#device.isLost) return;
    fail(
      "BackendError",
      'The backend "gpujs" has lost its WebGL context, and the model with it. Build the model again.',
    );
  }
}
