import { checkLimit, fail, type Limits } from "../errors/index.ts";
import { type Dim, dtypeFromCode, dtypeInfo, tensorType, unknownType, type ValueType } from "../tensor/index.ts";
import type { Proto } from "./schema.ts";

function readDim({ size, name }: Proto<"Dimension">): Dim {
  // Several exporters write -1 for an open dimension.
  if (size === undefined || size < 0) return name || null;
  return Number.isSafeInteger(size) ? size : fail("InvalidGraph", `its dimension ${size} overflows.`);
}

export function readType(proto: Proto<"Type"> | undefined, limits: Limits): ValueType {
  if (proto === undefined) return unknownType;
  const { sequence, optional, map, tensor = proto.sparseTensor } = proto;
  if (sequence !== undefined) return { kind: "sequence", element: readType(sequence.element, limits) };
  if (optional !== undefined) return { kind: "optional", element: readType(optional.element, limits) };
  if (map !== undefined) return { kind: "map", key: dtypeFromCode(map.key ?? 0), value: readType(map.value, limits) };
  if (tensor === undefined) return unknownType;
  const dims = tensor.shape === undefined ? null : (tensor.shape.dims ?? []).map(readDim);
  checkLimit(limits, "rank", dims?.length ?? 0, "its rank");
  return tensorType(tensor.dtype ? dtypeFromCode(tensor.dtype) : null, dims);
}

function writeDim(dim: Dim): Proto<"Dimension"> {
  return typeof dim === "number" ? { size: dim } : { name: dim ?? undefined };
}

/** A type with an unknown dtype anywhere in it is left out, as engines refuse one that is only partly there. */
export function writeType(type: ValueType): Proto<"Type"> | undefined {
  if (type.kind === "unknown") return undefined;
  if (type.kind === "tensor") {
    const shape = type.dims === null ? undefined : { dims: type.dims.map(writeDim) };
    return type.dtype === null ? undefined : { tensor: { dtype: dtypeInfo[type.dtype].code, shape } };
  }
  const element = writeType(type.kind === "map" ? type.value : type.element);
  if (element === undefined) return undefined;
  return type.kind === "map"
    ? { map: { key: dtypeInfo[type.key].code, value: element } }
    : { [type.kind]: { element } };
}

export function readEntries(entries: readonly Proto<"Entry">[] = []): Map<string, string> {
  return new Map(entries.map(({ key = "", value = "" }) => [key, value]));
}

export function writeEntries(entries: Iterable<readonly [string, string]>): Proto<"Entry">[] {
  return Array.from(entries, ([key, value]) => ({ key, value }));
}
