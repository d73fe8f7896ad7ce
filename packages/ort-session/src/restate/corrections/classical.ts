import {
  type Attribute,
  Constant,
  type Expansion,
  type Expansions,
  type Node,
  need,
  type Scalar,
  tensorOf,
} from "@sardonyx/core/kit";

function itemsOf({ type, value }: Attribute): Scalar[] {
  return Array.from((type === "tensor" ? value.tensor.data : value) as ArrayLike<Scalar>);
}

function reversed(attribute: Attribute): Attribute {
  const items = itemsOf(attribute).reverse();
  if (attribute.type !== "tensor") return { ...attribute, value: items } as Attribute;
  return { type: "tensor", value: Constant.fromTensor(tensorOf(attribute.value.dtype, [items.length], items)) };
}

/** Of equal keys the engine takes the first, where version 4 says the last. */
const labelEncoder: Expansion = (g, inputs, { op, domain, opset, attributes }: Node) => {
  const lists = [...attributes].filter(([name]) => /^(keys|values)_/.test(name));
  const keys = lists.flatMap(([name, list]) => (name.startsWith("keys") ? itemsOf(list) : []));
  need(opset >= 4 && new Set(keys).size < keys.length);
  const backwards = attributes.with(lists.map(([name, list]) => [name, reversed(list)]));
  return g.node(`${domain}.${op}`, inputs, backwards).outputs;
};

/** Whether the engine would miss a key of NaN, as it does before version 4. Lowering finds it. */
export function missesNaNKey({ op, domain, opset, attributes }: Node): boolean {
  return (
    domain === "ai.onnx.ml" &&
    op === "LabelEncoder" &&
    opset < 4 &&
    attributes.floats("keys_floats", []).includes(Number.NaN)
  );
}

/** The engine expands the square of each difference, which in float32 cancels to noise for points that are close. */
const cDist: Expansion = (g, inputs, { attributes }) => {
  need(inputs[0].dtype === "float32");
  const wide = inputs.map((input) => g.cast(input, "float64"));
  return g.cast(g.op("com.microsoft.CDist", wide, attributes), "float32");
};

export const classicalCorrections: Expansions = {
  "ai.onnx.ml.LabelEncoder": labelEncoder,
  "com.microsoft.CDist": cDist,
};
