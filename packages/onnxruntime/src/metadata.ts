import type { ModelData, ValueType } from "@sardonyx/core";
import type { BareModel } from "@sardonyx/core/bare";
import { quote } from "@sardonyx/core/kit";
import type { InferenceSession } from "onnxruntime-common";
import { typeFor } from "./tensors.ts";

type Metadata = InferenceSession.ValueMetadata;

export interface Ports {
  readonly inputs: readonly Metadata[];
  readonly outputs: readonly Metadata[];
  /** The names of the file's weights. */
  readonly weights: ReadonlySet<string>;
}

/** What the file declares, with what inference adds. As in onnxruntime, a dim without a size or a name is "". */
function describe(
  name: string,
  declared: ValueType,
  inferred: ValueType,
  sizes: ReadonlyMap<unknown, number>,
): Metadata {
  const [stated, found] = [declared, inferred].map((type) => (type.kind === "tensor" ? type : undefined));
  const dtype = stated?.dtype ?? found?.dtype;
  if (!dtype) return { name, isTensor: false };
  const foundDims = found?.dims ?? [];
  const dims = stated?.dims?.length === foundDims.length || !found?.dims ? (stated?.dims ?? []) : foundDims;
  const shape = dims.map((dim, axis) => {
    const known = foundDims[axis];
    return typeof known === "number" ? known : (sizes.get(dim) ?? dim ?? known ?? "");
  });
  return { name, isTensor: true, type: typeFor(dtype, `The value ${quote(name)}`), shape };
}

export function describePorts({ graph }: ModelData, model: BareModel, dims: Readonly<Record<string, number>>): Ports {
  const sizes = new Map(Object.entries(dims));
  return {
    inputs: graph.inputs.map(({ name, type }) => describe(name, type, type, sizes)),
    outputs: graph.outputs.map(({ name, type }, i) => describe(name, type, model.outputs[i].type, sizes)),
    weights: new Set(graph.initializers.map(({ name }) => name)),
  };
}
