// Gives the text of src/builder/operator-methods.generated.ts. test/builder/methods.test.ts keeps that file current.
import { givesList, type MethodSpec, methodSpecs } from "../src/builder/operator-methods.ts";
import { DTYPE_ATTRIBUTE } from "../src/builder/resolve-call.ts";
import type { AttributeType } from "../src/graph/index.ts";
import type { Signature } from "../src/ops/index.ts";

const ATTRIBUTE_TYPES: Record<AttributeType, string> = {
  int: "Int",
  ints: "readonly Int[]",
  float: "number",
  floats: "readonly number[]",
  string: "string",
  strings: "readonly string[]",
  tensor: "Tensor",
  tensors: "readonly Tensor[]",
  graph: "Graph",
  graphs: "readonly Graph[]",
  type: "Attribute",
  types: "Attribute",
};

function declareAttributes({ attributes }: Signature): string {
  const fields = Array.from(attributes, ([name, { type, required }]) => {
    const written = type === "int" && DTYPE_ATTRIBUTE.test(name) ? "DType | number" : ATTRIBUTE_TYPES[type];
    return `${name}${required ? "" : "?"}: ${written}`;
  });
  return fields.length === 0 ? "object" : `{ ${fields.join("; ")} }`;
}

function declareResult(signature: Signature): string {
  if (!givesList(signature)) return "GraphValue";
  const { outputs } = signature;
  if (outputs.some(({ variadic }) => variadic)) return "GraphValue[]";
  const required = outputs.filter(({ optional }) => !optional);
  return `[${(required.length > 0 ? required : outputs).map(({ name }) => `${name}: GraphValue`).join(", ")}]`;
}

function declareMethod({ method, signature }: MethodSpec): string {
  const inputs = signature.inputs.map(({ name, variadic }) => `${name}: ${variadic ? "readonly Operand[]" : "Input"}`);
  return `  ${method}: OperatorMethod<[${inputs.join(", ")}], ${declareAttributes(signature)}, ${declareResult(signature)}>;`;
}

export function declareMethods(): string {
  return `// Generated from the operator table by scripts/declare-methods.ts. Update it with \`vitest run builder/methods -u\`.
import type { Attribute, Graph, GraphValue } from "../graph/index.ts";
import type { DType, Tensor } from "../tensor/index.ts";
import type { Operand } from "./operands.ts";
import type { OperatorMethod } from "./operator-methods.ts";

type Input = Operand | undefined;
type Int = number | bigint | boolean;

export interface OperatorMethods {
${methodSpecs().map(declareMethod).sort().join("\n")}
}
`;
}
