import { fail } from "../errors/index.ts";
import { type GraphValue, qualifiedOp } from "../graph/index.ts";
import { type AttributeInputs, allOperators, type Operator, type Signature } from "../ops/index.ts";
import { withdrawnOperators } from "../passes/upgrade-steps.ts";
import { describeGiven } from "../tensor/values/given.ts";
import { isOperand, type Operand } from "./operands.ts";
import type { NodeOptions } from "./workspace.ts";

/** A call may stop after any input, and then give its settings. */
type Arguments<Inputs extends unknown[], Last extends unknown[]> =
  [...Inputs, ...Last] | (Inputs extends [...infer Fewer, unknown] ? Arguments<Fewer, Last> : never);

/** The settings may be left out only if no attribute is required. */
type Settings<Attributes> =
  Record<never, never> extends Attributes
    ? [settings?: Attributes & NodeOptions]
    : [settings: Attributes & NodeOptions];

export interface OperatorMethod<Inputs extends unknown[], Attributes, Result> {
  (...args: Arguments<Inputs, [settings: Attributes & NodeOptions & { readonly outputs: number }]>): GraphValue[];
  (...args: Arguments<Inputs, Settings<Attributes>>): Result;
}

export interface MethodSpec {
  readonly method: string;
  readonly type: string;
  readonly signature: Signature;
}

/** A builder has methods of its own for these. */
const WRITTEN_BY_HAND = ["Constant", "If", "Loop"];

/** MatMul is `matMul`, and LSTM is `lstm`. com.microsoft repeats some of ONNX's names, so its own get a prefix. */
function methodName({ name, domain }: Operator): string {
  if (domain === "com.microsoft") return `microsoft${name}`;
  return name.replace(/^[A-Z]+(?=[A-Z][a-z]|$)|^[A-Z]/, (capitals) => capitals.toLowerCase());
}

/** One for each built-in operator that is still part of its domain, in its newest form. */
export function methodSpecs(): MethodSpec[] {
  return allOperators().flatMap((operator) => {
    const { name: op, domain, family, signatures } = operator;
    const isLeftOut = domain === "" && (WRITTEN_BY_HAND.includes(op) || withdrawnOperators.has(op));
    if (family === undefined || isLeftOut) return [];
    return {
      method: methodName(operator),
      type: qualifiedOp({ op, domain }),
      signature: signatures[signatures.length - 1],
    };
  });
}

/** Whether a method gives a list even when the call does not say how many outputs it wants. */
export function givesList({ outputs }: Signature): boolean {
  const required = outputs.filter(({ optional }) => !optional);
  return outputs.some(({ variadic }) => variadic) || (required.length || outputs.length) > 1;
}

export interface MethodCall {
  readonly operands: readonly (Operand | undefined)[];
  readonly attributes: AttributeInputs;
  readonly options: NodeOptions;
}

/** Inputs come first, a variadic one as a list. Then comes one object of attributes and options. */
export function parseArguments({ method, signature }: MethodSpec, args: readonly unknown[]): MethodCall {
  const found = args.findIndex((arg) => !isOperand(arg));
  const end = found < 0 ? args.length : found;
  if (args.length > end + 1 || !/^(an object|undefined)$/.test(describeGiven(args[end]))) {
    const given = args.slice(end).map(describeGiven).join(", ");
    fail("StdError", `${method} takes inputs and then one object of settings, but after its inputs got ${given}.`);
  }
  const given = args.slice(0, end);
  const listAt = signature.inputs.findIndex(({ variadic }) => variadic);
  const operands = given.flatMap((arg, i) => (i === listAt && Array.isArray(arg) ? arg : [arg]));
  const { name, outputs, opset, ...attributes } = (args[end] ?? {}) as AttributeInputs & NodeOptions;
  return { operands, attributes, options: { name, outputs, opset } };
}
