export type Element = "bool" | "int32" | "uint32" | "int64" | "uint64" | "float32" | "float64";

/**
 * A vector fills one of the target's registers, so one of 64-bit elements has half as many lanes as the others. Where
 * the two meet, its lanes go with the lower half of theirs, and the upper half of a result holds anything.
 */
export type VectorType = `${Element}[]`;

export type IrType = Element | VectorType | "pointer";

/** How an element lies in memory. The narrow ones are extended to 32 bits as they are loaded, and cut as they are stored. */
export type Stored = Exclude<Element, "bool"> | "int8" | "uint8" | "int16" | "uint16";

const ELEMENTS: readonly Element[] = ["bool", "int32", "uint32", "int64", "uint64", "float32", "float64"];

// Tables, since joining or cutting the names would make a new string for every node.
const vectorTypes = Object.fromEntries(ELEMENTS.map((element) => [element, `${element}[]`]));
const elements = Object.fromEntries(ELEMENTS.map((element) => [`${element}[]`, element]));

export function vectorOf(element: Element): VectorType {
  return vectorTypes[element] as VectorType;
}

export function isVector(type: IrType): type is VectorType {
  return type in elements;
}

export function elementOf(type: VectorType): Element {
  return elements[type];
}

/** Whether a scalar, or each element of a vector, has 64 bits. */
export function isWide(type: IrType): boolean {
  return type.includes("64");
}
