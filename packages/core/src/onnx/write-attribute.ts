import type { Attribute, Graph } from "../graph/index.ts";
import { encodeText } from "./bytes.ts";
import { attributeFields, type Proto } from "./schema.ts";
import { writeType } from "./types.ts";
import { type PlaceTensor, writeSparseTensor, writeTensor } from "./write-tensor.ts";

type AttributeField = (typeof attributeFields)[number];

export function writeAttribute(
  name: string,
  attribute: Attribute,
  writeGraph: (graph: Graph) => Proto<"Graph">,
  place: PlaceTensor | undefined,
): Proto<"Attribute"> {
  const holding = (field: AttributeField, value?: unknown): Proto<"Attribute"> => ({
    name,
    code: attributeFields.indexOf(field) + 1,
    [field]: value,
  });
  switch (attribute.type) {
    case "reference":
      return { ...holding(attribute.referenced), reference: attribute.value };
    case "string":
      return holding("string", attribute.bytes?.[0] ?? encodeText(attribute.value));
    case "strings":
      return holding("strings", attribute.bytes ?? attribute.value.map(encodeText));
    case "tensor": {
      const sparse = writeSparseTensor(attribute.value);
      return sparse
        ? holding("sparseTensor", sparse)
        : holding("tensor", writeTensor(attribute.value, undefined, place));
    }
    case "tensors":
      return holding(
        "tensors",
        attribute.value.map((constant) => writeTensor(constant, undefined, place)),
      );
    case "graph":
      return holding("graph", writeGraph(attribute.value));
    case "graphs":
      return holding("graphs", attribute.value.map(writeGraph));
    case "type":
      return holding("type", writeType(attribute.value) ?? {});
    case "types":
      return holding(
        "types",
        attribute.value.map((type) => writeType(type) ?? {}),
      );
    default:
      return holding(attribute.type, attribute.value);
  }
}

/** A Constant node whose output has the tensor's name. */
export function constantNode(tensor: Proto<"Tensor">): Proto<"Node"> {
  const value = { name: "value", code: attributeFields.indexOf("tensor") + 1, tensor };
  return { op: "Constant", outputs: [tensor.name ?? ""], attributes: [value] };
}
