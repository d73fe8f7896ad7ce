import { fail, quote, suggestNames } from "../errors/index.ts";
import { type Attribute, Attributes, type AttributeType, Graph } from "../graph/index.ts";
import { Constant, type Tensor } from "../tensor/index.ts";
import type { Signature } from "./signature.ts";

type AttributeItem = number | bigint | boolean | string | Tensor | Constant | Graph;
/** An attribute as a program writes it. Its type comes from the operator's signature, else from the value. */
export type AttributeInput = AttributeItem | readonly AttributeItem[] | Attribute;
export type AttributeInputs = Readonly<Record<string, AttributeInput | undefined>>;

type ItemType = "int" | "float" | "string" | "tensor" | "graph";

function guessType(items: readonly AttributeItem[]): ItemType {
  const [first] = items;
  if (typeof first === "string") return "string";
  if (typeof first === "object") return first instanceof Graph ? "graph" : "tensor";
  return items.every((item) => typeof item !== "number" || Number.isInteger(item)) ? "int" : "float";
}

function convertItem(item: AttributeItem, type: string): unknown {
  if (type === "int" && (typeof item === "boolean" || typeof item === "bigint" || Number.isInteger(item))) {
    return Number.isSafeInteger(Number(item)) ? Number(item) : BigInt(item as number);
  }
  if (type === "float" && typeof item === "number") return Math.fround(item);
  if (type === "string" && typeof item === "string") return item;
  if (type === "graph" && item instanceof Graph) return item;
  if (type === "tensor" && item instanceof Constant) return item;
  return type === "tensor" && typeof item === "object" && item !== null && "data" in item
    ? Constant.fromTensor(item)
    : undefined;
}

export function toAttribute(name: string, input: AttributeInput, declared?: AttributeType): Attribute {
  if (typeof input === "object" && input !== null && "type" in input) return input;
  const isList = Array.isArray(input);
  const items: readonly AttributeItem[] = isList ? input : [input as AttributeItem];
  const type = declared ?? `${guessType(items)}${isList ? "s" : ""}`;
  const values = items.map((item) => convertItem(item, type.replace(/s$/, "")));
  if (isList !== type.endsWith("s") || values.includes(undefined)) {
    const given = isList ? `a list of ${guessType(items)}s` : `one ${guessType(items)}`;
    fail("InvalidAttributeType", `the attribute ${quote(name)} has the type ${type}, but was given ${given}.`);
  }
  return { type, value: isList ? values : values[0] } as Attribute;
}

export function toAttributes(inputs: AttributeInputs | Attributes, signature: Signature | undefined): Attributes {
  if (inputs instanceof Attributes) return inputs;
  const stated = new Map<string, Attribute>();
  for (const [name, input] of Object.entries(inputs)) {
    if (input === undefined) continue;
    const declared = signature?.attributes.get(name);
    if (signature !== undefined && declared === undefined) {
      fail(
        "UnsupportedOperatorAttribute",
        `there is no attribute ${quote(name)}. ${suggestNames(name, signature.attributes.keys())}`,
      );
    }
    stated.set(name, toAttribute(name, input, declared?.type));
  }
  return new Attributes(stated);
}
