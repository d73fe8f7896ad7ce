import { fail, quote, suggestNames } from "../errors/index.ts";
import { type AttributeType, qualifiedOp } from "../graph/index.ts";
import { allOperators, type Operator, operatorNamed, type Parameter, signatureAt } from "../ops/index.ts";
import type { DType } from "../tensor/index.ts";
import { checkName } from "./names.ts";

export interface ParameterInfo {
  readonly name: string;
  readonly optional: boolean;
  readonly variadic: boolean;
  /** `undefined` allows all. */
  readonly dtypes: readonly DType[] | undefined;
}

export interface AttributeInfo {
  readonly name: string;
  readonly type: AttributeType;
  readonly required: boolean;
  readonly default: unknown;
}

export interface OperatorInfo {
  readonly name: string;
  /** The empty string for ai.onnx. */
  readonly domain: string;
  /** The opsets in which the operator came or changed. */
  readonly versions: readonly number[];
  readonly inputs: readonly ParameterInfo[];
  readonly outputs: readonly ParameterInfo[];
  readonly attributes: readonly AttributeInfo[];
}

/** Splits `com.microsoft.Gelu`. */
export function parseOperatorName(qualified: string): { readonly op: string; readonly domain: string } {
  const dot = checkName(qualified, "An operator's name").lastIndexOf(".");
  const domain = qualified.slice(0, Math.max(dot, 0));
  return { op: qualified.slice(dot + 1), domain: domain === "ai.onnx" ? "" : domain };
}

export function unknownOperator(name: string): never {
  const known = allOperators().map(({ name: op, domain }) => qualifiedOp({ op, domain }));
  return fail("UnsupportedOperator", `There is no operator ${quote(name)}. ${suggestNames(name, known)}`);
}

function describeParameter({ name, optional, variadic, dtypes }: Parameter): ParameterInfo {
  return { name, optional, variadic, dtypes: dtypes && [...dtypes] };
}

function describeOperator(operator: Operator, opset = Number.POSITIVE_INFINITY): OperatorInfo {
  const signature = signatureAt(operator, opset);
  return {
    name: operator.name,
    domain: operator.domain,
    versions: [...operator.versions],
    inputs: signature?.inputs.map(describeParameter) ?? [],
    outputs: signature?.outputs.map(describeParameter) ?? [],
    attributes: Array.from(signature?.attributes ?? [], ([name, { type, required }]) => {
      return { name, type, required, default: structuredClone(signature?.defaults.get(name)?.value) };
    }),
  };
}

/** Every operator in its newest form, the user's too. */
export function listOperators(): OperatorInfo[] {
  const key = ({ domain, name }: Operator): string => `${domain} ${name}`;
  const sorted = allOperators().sort((a, b) => (key(a) < key(b) ? -1 : 1));
  return sorted.map((operator) => describeOperator(operator));
}

/** One operator as it is in `opset`, by default the newest. Outside ai.onnx, its domain comes before its name. */
export function getOperator(name: string, opset?: number): OperatorInfo {
  const operator = operatorNamed(parseOperatorName(name)) ?? unknownOperator(name);
  const [first] = operator.versions;
  if (opset === undefined || opset >= first) return describeOperator(operator, opset);
  return fail("UnsupportedOperator", `${quote(name)} came in opset ${first}, so opset ${opset} does not have it.`);
}
