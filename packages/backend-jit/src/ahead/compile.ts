import { compile, elementBytes, repertoireOf } from "@sardonyx/compiler";
import type { ModelData, Tensor, TypedArray, VariableProfileTable } from "@sardonyx/core";
import {
  asStored,
  asValues,
  booleanField,
  bytesOf,
  canonicalize,
  dtypeInfo,
  elementCount,
  fail,
  formatType,
  parseConfigFields,
  prepareFixedTable,
  quote,
  sameDims,
  toJsonObject,
} from "@sardonyx/core/kit";
import { CONTROL_BYTES, Heap, link, PAGE_BYTES, type PortPlace } from "@sardonyx/host";
import { jitBackend } from "../backend.ts";
import { anyMachine } from "../probe.ts";
import { POOL_BYTES, writeModule } from "../wasm/index.ts";
import { declarationsOf } from "./declarations.ts";
import type { AheadOfTimeConfig, AheadOfTimeOptions, CompiledFiles } from "./index.ts";
import { LOADER } from "./loader.ts";
import { type Manifest, type PortEntry, writeWeightsFile } from "./weights-file.ts";

/** FNV-1a. It has only to tell one compilation's files from another's. */
function stampOf(parts: readonly Uint8Array[]): number {
  let hash = 0x811c9dc5 | 0;
  for (const part of parts) for (let i = 0; i < part.length; i++) hash = Math.imul(hash ^ part[i], 0x01000193);
  return hash;
}

/** Puts a state's first value on the heap, as its port holds it. */
function store(heap: Heap, initial: Tensor): number {
  const bytes = bytesOf((dtypeInfo[initial.dtype].bits === 16 ? asValues : asStored)(initial).data as TypedArray);
  const lease = heap.lease();
  const address = lease.block(bytes.length);
  lease.commit();
  (heap.view("uint8", address, bytes.length) as Uint8Array).set(bytes);
  return address;
}

export async function compileFiles(
  table: VariableProfileTable,
  data: ModelData,
  config: AheadOfTimeConfig | string | undefined,
  given: AheadOfTimeOptions,
): Promise<CompiledFiles> {
  const { relaxedSimd, winograd } = parseConfigFields<Required<AheadOfTimeConfig>>("jit", toJsonObject(config), {
    relaxedSimd: booleanField(false),
    winograd: booleanField(false),
  });
  const backend = { backend: jitBackend, config: jitBackend.parseConfig({}) };
  const { graph, ports, limits } = await prepareFixedTable(table, data, backend, given);
  for (const { name, type } of graph.outputs.filter(({ dtype }) => dtype === null || dtype === "string")) {
    const problem = `A compiled module gives only numbers, but the output ${quote(name)} is ${formatType(type)}.`;
    fail("UnsupportedOperator", `${problem} Ask for the scores that it is made from.`);
  }
  const options = { target: anyMachine, limits, winograd, widePorts: true, profile: false, threads: 1 };
  const compiled = await compile(await canonicalize(repertoireOf("jit"), graph, limits), options);
  // The first values of states and the weights lie lowest, so that the file holds them and nothing else.
  const heap = new Heap();
  const initials = ports.states.map(({ initial }) =>
    initial === undefined ? undefined : store(heap, initial as Tensor),
  );
  const { linked, addresses } = link(compiled, heap, { portSets: 1, poolBytes: POOL_BYTES });
  const { module, run } = writeModule(compiled.entry, { relaxedSimd, addresses, sharedMemory: false, callbacks: [] });
  const [portsAt] = linked.portSets;
  const image = heap.view("uint8", CONTROL_BYTES, portsAt - CONTROL_BYTES) as Uint8Array;
  const stamp = stampOf([module.encode(), image]);
  // As the name of an export, it can be checked before the module is instantiated.
  module.export(`stamp ${stamp}`, run);

  const entryOf = ({ name, dtype, dims, offset }: PortPlace): PortEntry => {
    const array = heap.view(dtype, 0, 0).constructor.name;
    return { name, dtype, dims, array, address: portsAt + offset, length: elementCount(dims) };
  };
  const [inputs, outputs] = [linked.inputs.map(entryOf), linked.outputs.map(entryOf)];
  for (const [input, output] of ports.states.map((state) => [inputs[state.input], outputs[state.output]])) {
    if (input.dtype === output.dtype && sameDims(input.dims, output.dims)) continue;
    const [kept, made] = [input, output].map(({ name, dtype, dims }) => `${quote(name)} is ${dtype}[${dims}]`);
    fail("DimensionMismatch", `The state ${kept}, but its feedback ${made}.`);
  }
  const manifest: Manifest = {
    stamp,
    pages: Math.ceil(heap.size / PAGE_BYTES),
    imageAddress: CONTROL_BYTES,
    ports: portsAt,
    inputs,
    outputs: outputs.slice(0, ports.listedOutputs),
    states: ports.states.map(({ input, output }, i) => ({
      input: inputs[input].address,
      output: outputs[output].address,
      initial: initials[i],
      size: inputs[input].length * elementBytes(inputs[input].dtype),
    })),
    faults: compiled.program.faults,
  };
  const text = new TextEncoder();
  return {
    "model.wasm": module.encode(),
    "model.weights": writeWeightsFile(manifest, image),
    "model.mjs": text.encode(LOADER),
    "model.d.mts": text.encode(declarationsOf(manifest)),
  };
}
