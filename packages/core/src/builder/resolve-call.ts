import { fail, quote } from "../errors/index.ts";
import { type Attributes, type GraphValue, qualifiedOp } from "../graph/index.ts";
import {
  type AttributeInput,
  type AttributeInputs,
  DEFAULT_OPSET,
  latestOpsets,
  type Operator,
  operatorNamed,
  type Parameter,
  parameterAt,
  type Signature,
  signatureAt,
  toAttributes,
} from "../ops/index.ts";
import { withdrawnOperators } from "../passes/upgrade-steps.ts";
import { checkDType, type DType, dtypeInfo } from "../tensor/index.ts";
import { describeGiven } from "../tensor/values/given.ts";
import { type Literal, toConstant } from "./operands.ts";
import { parseOperatorName, unknownOperator } from "./operator-info.ts";

/** Which operator a call means, and in which form. An operator that is carried through has no signature. */
export interface Form {
  readonly op: string;
  readonly domain: string;
  readonly opset: number;
  readonly signature: Signature | undefined;
}

/** Integer attributes that hold a dtype's code, and so also take its name. */
export const DTYPE_ATTRIBUTE: RegExp = /^(to|dtype|output_dtype|output_datatype|output_type)$/;

export function checkOpset(opset: unknown, domain: string): number {
  const latest = latestOpsets.get(domain) ?? Number.MAX_SAFE_INTEGER;
  if (Number.isInteger(opset) && Number(opset) >= 1 && Number(opset) <= latest) return Number(opset);
  return fail(
    "UnsupportedOperator",
    `The opset is ${describeGiven(opset)}, expected a whole number of 1 to ${latest}.`,
  );
}

/** The default opset, or the first later one that has the operator with all that the call gives it. */
function fittingOpset(operator: Operator, inputCount: number, attributes: AttributeInputs): number {
  if (operator.domain !== "") return operator.versions[operator.versions.length - 1];
  const later = operator.versions.filter((version) => version > DEFAULT_OPSET);
  const fits = (opset: number): boolean => {
    const signature = signatureAt(operator, opset);
    if (signature === undefined || (inputCount > 0 && !parameterAt(signature.inputs, inputCount - 1))) return false;
    return Object.keys(attributes).every((name) => attributes[name] === undefined || signature.attributes.has(name));
  };
  return [DEFAULT_OPSET, ...later].find(fits) ?? later.at(-1) ?? DEFAULT_OPSET;
}

export function formOf(type: string, inputCount: number, attributes: AttributeInputs, fixedOpset?: number): Form {
  const { op, domain } = parseOperatorName(type);
  const operator = operatorNamed({ op, domain });
  // Only in ONNX's own domains is an unknown name surely a mistake.
  if (operator === undefined && (domain === "" || domain.startsWith("ai.onnx."))) unknownOperator(type);
  const opset = fixedOpset ?? (operator === undefined ? 1 : fittingOpset(operator, inputCount, attributes));
  const label = (): string => quote(qualifiedOp({ op, domain }));
  if (operator !== undefined && opset < operator.versions[0])
    fail("UnsupportedOperator", `${label()} came in opset ${operator.versions[0]}, but the opset here is ${opset}.`);
  if (domain === "" && opset >= (withdrawnOperators.get(op)?.[0] ?? Number.POSITIVE_INFINITY))
    fail("UnsupportedOperator", `${label()} was withdrawn from ONNX before opset ${opset}.`);
  return { op, domain, opset, signature: operator && signatureAt(operator, opset) };
}

/** The dtype that the other inputs, or the operator itself, force on this one. */
export function forcedDType(
  parameter: Parameter,
  { inputs: parameters }: Signature,
  inputs: readonly (GraphValue | undefined)[],
): DType | undefined {
  const { typeParameter, dtypes } = parameter;
  const tied = inputs.find((input, i) => input?.dtype && parameterAt(parameters, i)?.typeParameter === typeParameter);
  return (typeParameter !== "" && tied?.dtype) || (dtypes?.length === 1 ? dtypes[0] : undefined);
}

/** The dtype for plain numbers where several would do. `undefined` leaves it to the numbers. */
export function usualDType({ dtypes }: Parameter): DType | undefined {
  if (dtypes === undefined || dtypes.includes("float32")) return undefined;
  return dtypes.includes("int64") ? "int64" : dtypes[0];
}

/** Some inputs must be vectors even when they hold one number, as TopK's count does. */
export function shapedFor({ name }: Parameter, literal: Literal): Literal {
  return typeof literal !== "object" && /^(K|axes|starts|ends|steps|shape|repeats)$/.test(name) ? [literal] : literal;
}

export function attributesOf(given: AttributeInputs, signature: Signature | undefined): Attributes {
  const convert = (name: string, value: AttributeInput | undefined): AttributeInput | undefined => {
    const owner = `the attribute ${quote(name)}`;
    if (value === null) fail("InvalidAttributeType", `${owner} is null. Leave it out to get its default.`);
    if (typeof value === "object" && "data" in value) return toConstant(value, undefined, owner);
    const namesDType = DTYPE_ATTRIBUTE.test(name) && signature?.attributes.get(name)?.type === "int";
    return namesDType && typeof value === "string" ? dtypeInfo[checkDType(value, owner)].code : value;
  };
  const converted = Object.entries(given).map(([name, value]) => [name, convert(name, value)]);
  return toAttributes(Object.fromEntries(converted), signature);
}

/** The required outputs, or all where none is required. Split tells its own number. */
export function usualOutputCount(form: Form, inputs: readonly (GraphValue | undefined)[], stated: Attributes): number {
  const outputs = form.signature?.outputs ?? [];
  if (!outputs.at(-1)?.variadic) return outputs.filter(({ optional }) => !optional).length || outputs.length || 1;
  const parts = form.op === "Split" ? (stated.optionalInts("split")?.length ?? inputs[1]?.dims?.[0]) : undefined;
  const count = stated.optional("num_outputs", "int") ?? parts ?? bodyOutputCount(form.op, stated);
  return typeof count === "number"
    ? count
    : fail("InvalidGraph", 'give its number of outputs as the option "outputs".');
}

function bodyOutputCount(op: string, attributes: Attributes): number | undefined {
  const [body] = attributes.subgraphs();
  return body && body.outputs.length - Number(op === "Loop");
}
