import type { CompileContext, Executable } from "../backends/backend.ts";
import type { BackendConfig, BackendName } from "../backends/built-in.ts";
import { configureBackend } from "../backends/registry.ts";
import { compileGraph } from "../compile/compile.ts";
import { prepareGraph } from "../compile/prepare.ts";
import { fail, type Limits, quote, resolveLimits, suggestNames, throwIfAborted } from "../errors/index.ts";
import type { ModelData } from "../files/model-data.ts";
import type { Plan } from "../tables/plan.ts";
import type { SlotSpec } from "../tables/ports.ts";
import { makePorts, type Outline, outlineOf, type Ports } from "../tables/ports.ts";
import { checkModelData, checkTable, type ProfileTable, type VariableProfileTable } from "../tables/profile-table.ts";
import {
  arrayClassName,
  dtypeInfo,
  elementCount,
  fixedTensorType,
  formatType,
  type TypedArray,
} from "../tensor/index.ts";
import { describeGiven } from "../tensor/values/given.ts";
import { checkAttached } from "../tensor/values/nested.ts";
import { checkSignal, untilAborted } from "./abort.ts";
import type { Attachments } from "./buffers.ts";
import { unseenFeedback } from "./device-state.ts";
import { Model } from "./model.ts";
import { Runner } from "./runner.ts";

export interface BuildOptions {
  readonly signal?: AbortSignal | undefined;
  readonly limits?: Partial<Limits> | undefined;
  /** What a backend needs that JSON cannot hold, such as a GPUDevice. */
  readonly resources?: Readonly<Record<string, unknown>> | undefined;
  /** `true` builds and runs the model off the calling thread. `"process"` insists on a child process, in Node. */
  readonly worker?: boolean | "process" | undefined;
}

function checkWorker(worker: unknown = false): boolean | "process" {
  if (typeof worker === "boolean" || worker === "process") return worker;
  return fail("StdError", `The option "worker" must be true, false or "process", but is ${describeGiven(worker)}.`);
}

function findAttachable({ inputs, outputs, listedOutputs }: Ports, name: string): SlotSpec {
  const specs = [...inputs, ...outputs.slice(0, listedOutputs)];
  const spec = specs.find((candidate) => candidate.name === name);
  if (spec === undefined) {
    const nearest = suggestNames(
      String(name),
      specs.map((candidate) => candidate.name),
    );
    fail(
      "VariableNotFound",
      `A buffer cannot be attached to ${quote(String(name))}, which is no input or output of the table. ${nearest}`,
    );
  }
  if (fixedTensorType(spec.type) !== undefined) return spec;
  return fail(
    "DimensionMismatch",
    `An attached buffer needs fixed dims, but the ${spec.role} ${quote(name)} is ${formatType(spec.type)}.`,
  );
}

function checkExternalBuffer({ name, role, type }: SlotSpec, buffer: TypedArray): void {
  const { dtype, dims } = fixedTensorType(type) ?? { dtype: "string", dims: [] };
  const expected = dtypeInfo[dtype].storage?.name;
  const problem = `The ${role} ${quote(name)} is ${formatType(type)}, so`;
  if (expected === undefined) fail("InvalidDType", `${problem} no typed array can hold it.`);
  if (arrayClassName(buffer)?.replace("Clamped", "") !== expected) {
    fail("InvalidDType", `${problem} its buffer must be a ${expected}, but is ${describeGiven(buffer)}.`);
  }
  checkAttached(buffer, `The ${role} ${quote(name)}`);
  if (buffer.length !== elementCount(dims)) {
    fail(
      "DimensionMismatch",
      `${problem} its buffer must have ${elementCount(dims)} elements, but has ${buffer.length}.`,
    );
  }
}

interface Built {
  readonly executable: Executable;
  readonly outline: Outline;
  readonly deviceState?: CompileContext["deviceState"];
}

async function buildHere(
  plan: Plan,
  backend: string,
  config: unknown,
  context: CompileContext,
  { external }: Attachments,
): Promise<Built> {
  const configured = await configureBackend(backend, config);
  const prepared = await prepareGraph(plan.graph, context);
  const heldState = unseenFeedback(plan, external);
  const deviceState = configured.backend.keepsStateOnDevice ? heldState : undefined;
  const executable = await compileGraph(prepared, configured, { ...context, deviceState, heldState });
  return { executable, outline: outlineOf(prepared), deviceState };
}

async function buildModel(
  plan: Plan,
  backend: string,
  config: unknown,
  context: CompileContext,
  attachments: Attachments,
  worker: boolean | "process",
): Promise<Model> {
  const { executable, outline, deviceState }: Built = worker
    ? await (await import("../workers/index.ts")).buildInWorker(plan.graph, backend, config, context, worker)
    : await buildHere(plan, backend, config, context, attachments);
  const runner = new Runner(executable, backend);
  try {
    const ports = { ...makePorts(plan, outline), deviceStates: new Set(deviceState?.keys()) };
    for (const [name, buffer] of attachments.external) checkExternalBuffer(findAttachable(ports, name), buffer);
    throwIfAborted(context.signal, "The build");
    if (attachments.device.size > 0 && runner.executable.download === undefined) {
      fail("BackendError", `The backend ${quote(backend)} takes no device buffers. Use attachExternalBuffer.`);
    }
    return new Model({ ports, limits: context.limits, backend, nodes: outline.nodes }, runner, attachments);
  } catch (error) {
    await runner.release();
    throw error;
  }
}

/** Builds any number of models from one table. Each gets the buffers that were attached before it was built. */
export class ModelBuilder {
  readonly #table: ProfileTable;
  readonly #external = new Map<string, TypedArray>();
  readonly #device = new Map<string, unknown>();

  constructor(table: VariableProfileTable) {
    this.#table = checkTable(table);
  }

  /** Makes `buffer` the storage of an input or output that has fixed dims. */
  attachExternalBuffer(name: string, buffer: TypedArray | Uint8ClampedArray): this {
    checkExternalBuffer(this.#unattached(name), buffer as TypedArray);
    this.#external.set(name, buffer as TypedArray);
    return this;
  }

  /** Keeps an input or output that has fixed dims in a device's memory, such as a GPUBuffer. */
  attachDeviceBuffer(name: string, buffer: object): this {
    this.#unattached(name);
    if (typeof buffer !== "object" || buffer === null || ArrayBuffer.isView(buffer)) {
      fail(
        "StdError",
        `The device buffer for ${quote(name)} must be one such as a GPUBuffer, but is ${describeGiven(buffer)}.`,
      );
    }
    if (
      this.#table.plan.inputs.some(
        (input) => input.feedback !== undefined && [input.name, input.feedback].includes(name),
      )
    ) {
      fail("StdError", `The value ${quote(name)} carries state, which cannot lie in an attached device buffer.`);
    }
    this.#device.set(name, buffer);
    return this;
  }

  /** Optimises a private copy of the graph and compiles it. `data` stays as it is. */
  async build<Name extends BackendName = BackendName>(
    data: ModelData,
    backend: Name | BackendName = "auto",
    config?: BackendConfig<Name>,
    options: BuildOptions = {},
  ): Promise<Model> {
    const { resources = {} } = options;
    const signal = checkSignal(options.signal);
    const worker = checkWorker(options.worker);
    throwIfAborted(signal, "The build");
    const limits = resolveLimits(options.limits, this.#table.limits);
    const plan = this.#table.planFor(checkModelData(data).graph, limits);
    const attachments = { external: new Map(this.#external), device: new Map(this.#device) };
    const feedback = new Map(
      plan.inputs.flatMap(({ name, feedback }) => (feedback === undefined ? [] : [[name, feedback]])),
    );
    const context = {
      limits,
      signal,
      resources,
      isOneOfManyShapes: false,
      owner: {},
      feedback,
      deviceBuffers: attachments.device,
    };
    return untilAborted(buildModel(plan, backend, config, context, attachments, worker), signal, "The build");
  }

  #unattached(name: string): SlotSpec {
    if (this.#external.has(name) || this.#device.has(name)) {
      fail("SameNamedVariableAlreadyExist", `A buffer is already attached to ${quote(name)}.`);
    }
    const { plan } = this.#table;
    return findAttachable(makePorts(plan, plan.graph), name);
  }
}

export function makeModelBuilder(table: VariableProfileTable): ModelBuilder {
  return new ModelBuilder(table);
}

/** Builds a model that has no attached buffers. */
export async function makeModel<Name extends BackendName = BackendName>(
  table: VariableProfileTable,
  data: ModelData,
  backend?: Name | BackendName,
  config?: BackendConfig<Name>,
  options?: BuildOptions,
): Promise<Model> {
  return new ModelBuilder(table).build(data, backend, config, options);
}
