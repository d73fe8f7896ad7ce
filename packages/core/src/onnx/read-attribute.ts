import { fail, inContext, quote } from "../errors/index.ts";
import type { Attribute, AttributeType, Graph } from "../graph/index.ts";
import { decodeText } from "./bytes.ts";
import { readSparseTensor, readTensor, type TensorContext } from "./read-tensor.ts";
import { attributeFields, type Proto } from "./schema.ts";
import { readType } from "./types.ts";

type AttributeField = (typeof attributeFields)[number];
type SubgraphReader = (proto: Proto<"Graph">) => Graph;

function fieldOf(proto: Proto<"Attribute">): AttributeField {
  const held = attributeFields.find((field) => proto[field] !== undefined);
  // The first IR version had no type field.
  const declared = proto.code ? attributeFields[proto.code - 1] : held;
  if (declared === undefined) fail("InvalidAttributeType", `its type ${proto.code ?? 0} is not one of ONNX's.`);
  if (held !== undefined && proto[declared] === undefined) {
    fail("InvalidAttributeType", `it is declared as ${declared}, but holds ${held}.`);
  }
  return declared;
}

/** The bytes, if decoding may have lost some of them. */
function bytesIfLossy(texts: readonly string[], bytes: readonly Uint8Array[]): { bytes?: readonly Uint8Array[] } {
  return texts.some((text) => text.includes("\ufffd")) ? { bytes } : {};
}

function readAttribute(proto: Proto<"Attribute">, context: TensorContext, readGraph: SubgraphReader): Attribute {
  const type = fieldOf(proto);
  if (proto.reference) {
    return { type: "reference", value: proto.reference, referenced: type.replace("sparseT", "t") as AttributeType };
  }
  switch (type) {
    case "int":
      return { type, value: proto.int ?? 0 };
    case "ints":
      return { type, value: proto.ints ?? [] };
    case "float":
      return { type, value: proto.float ?? 0 };
    case "floats":
      return { type, value: proto.floats ?? [] };
    case "string": {
      const bytes = proto.string ?? new Uint8Array();
      const value = decodeText(bytes);
      return { type, value, ...bytesIfLossy([value], [bytes]) };
    }
    case "strings": {
      const bytes = proto.strings ?? [];
      const value = bytes.map(decodeText);
      return { type, value, ...bytesIfLossy(value, bytes) };
    }
    case "tensor":
      return { type, value: readTensor(proto.tensor ?? {}, context) };
    case "tensors":
      return { type, value: (proto.tensors ?? []).map((tensor) => readTensor(tensor, context)) };
    case "sparseTensor":
      return { type: "tensor", value: readSparseTensor(proto.sparseTensor ?? {}, context) };
    case "sparseTensors":
      return { type: "tensors", value: (proto.sparseTensors ?? []).map((each) => readSparseTensor(each, context)) };
    case "graph":
      return { type, value: readGraph(proto.graph ?? {}) };
    case "graphs":
      return { type, value: (proto.graphs ?? []).map(readGraph) };
    case "type":
      return { type, value: readType(proto.type, context.limits) };
    case "types":
      return { type, value: (proto.types ?? []).map((each) => readType(each, context.limits)) };
  }
}

export function readAttributes(
  protos: readonly Proto<"Attribute">[],
  context: TensorContext,
  readGraph: SubgraphReader,
): Map<string, Attribute> {
  const attributes = new Map<string, Attribute>();
  for (const proto of protos) {
    const { name = "" } = proto;
    if (attributes.has(name)) fail("InvalidGraph", `it has two attributes named ${quote(name)}.`);
    try {
      attributes.set(name, readAttribute(proto, context, readGraph));
    } catch (error) {
      throw inContext(error, `attribute ${quote(name)}`, "ONNXParseError");
    }
  }
  return attributes;
}
