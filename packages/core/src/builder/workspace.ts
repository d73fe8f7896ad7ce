import { fail, inContext, type Limits, quote, quoteIfOdd } from "../errors/index.ts";
import { GraphValue, type Node } from "../graph/index.ts";
import { type AttributeInputs, parameterAt, type Signature } from "../ops/index.ts";
import type { DType } from "../tensor/index.ts";
import { checkKeys, describeGiven } from "../tensor/values/given.ts";
import { openInput } from "./open-inputs.ts";
import { type Operand, toConstant } from "./operands.ts";
import { parseOperatorName } from "./operator-info.ts";
import { type Call, Recorder } from "./recorder.ts";
import {
  attributesOf,
  checkOpset,
  forcedDType,
  formOf,
  shapedFor,
  usualDType,
  usualOutputCount,
} from "./resolve-call.ts";
import { Variables } from "./variables.ts";

export interface NodeOptions {
  /** The name of the node and of its first output, after the scope. By default, a numbered one such as `Add_3`. */
  readonly name?: string | undefined;
  /** How many outputs the node has. The call then gives them all in a list. */
  readonly outputs?: number | undefined;
  /** The version of the operator's domain that this node follows. */
  readonly opset?: number | undefined;
}

type Operands = readonly (Operand | undefined)[];

const MOST_OUTPUTS = 2 ** 20;

function checkOutputCount(count: unknown): number {
  if (Number.isInteger(count) && Number(count) >= 1 && Number(count) <= MOST_OUTPUTS) return Number(count);
  return fail("InvalidGraph", `its number of outputs is ${describeGiven(count)}, expected 1 to ${MOST_OUTPUTS}.`);
}

/** All that one builder holds, and the step from a call as a program writes it to a node. */
export class Workspace {
  readonly recorder: Recorder;
  readonly variables: Variables = new Variables();
  /** What each weight of a composed graph is called here, so that every copy of that graph reads the same one. */
  readonly composedWeights: Map<GraphValue, GraphValue> = new Map();
  readonly #opset: number | undefined;

  constructor(limits: Limits, opset: number | undefined) {
    this.recorder = new Recorder(limits);
    this.#opset = opset === undefined ? undefined : checkOpset(opset, "");
  }

  /** `numeric` is the dtype that plain numbers get. */
  value(operand: Operand, numeric?: DType | null, owner?: string): GraphValue {
    if (operand instanceof GraphValue) return this.variables.read(operand);
    return this.recorder.weight(toConstant(operand, numeric ?? undefined, owner));
  }

  op(type: string, operands: Operands, attributes?: AttributeInputs): GraphValue {
    return this.node(type, operands, attributes).outputs[0];
  }

  node(type: string, operands: Operands, attributes: AttributeInputs = {}, options: NodeOptions = {}): Node {
    const { call, signature } = this.#resolve(type, operands, attributes, options);
    const opened = this.#openInputs(call, signature, options.name);
    const inputs = [...call.inputs];
    for (const [index, input] of opened) inputs[index] = input;
    const node = this.recorder.node({ ...call, inputs }, options.name);
    for (const input of opened.values()) this.recorder.addOpenInput(input);
    return node;
  }

  #resolve(type: string, operands: Operands, given: AttributeInputs, options: NodeOptions) {
    const { domain } = parseOperatorName(type);
    try {
      if (!Array.isArray(operands)) fail("StdError", `its inputs are ${describeGiven(operands)}, expected a list.`);
      for (const settings of [given, options]) {
        if (describeGiven(settings) !== "an object")
          fail("StdError", `expected an object, but got ${describeGiven(settings)}.`);
      }
      checkKeys(options, ["name", "outputs", "opset"], "there is no option");
      const present = operands.slice(0, operands.findLastIndex((operand) => operand !== undefined) + 1);
      const ownOpset = options.opset === undefined ? undefined : checkOpset(options.opset, domain);
      const form = formOf(type, present.length, given, ownOpset ?? (domain === "" ? this.#opset : undefined));
      const { op, opset, signature } = form;
      const inputs = this.#inputs(present, signature);
      const attributes = attributesOf(given, signature);
      const outputCount = checkOutputCount(options.outputs ?? usualOutputCount(form, inputs, attributes));
      return { call: { op, domain, opset, inputs, attributes, outputCount }, signature };
    } catch (error) {
      const name = typeof options?.name === "string" ? ` ${quote(options.name)}` : "";
      throw inContext(error, `${quoteIfOdd(type)} node${name}`, "StdError");
    }
  }

  #inputs(operands: Operands, signature: Signature | undefined): (GraphValue | undefined)[] {
    const values = Array.from(operands, (operand) => (operand instanceof GraphValue ? this.value(operand) : undefined));
    for (const [i, operand] of operands.entries()) {
      if (operand === undefined || operand instanceof GraphValue) continue;
      const parameter = signature && parameterAt(signature.inputs, i);
      const dtype = parameter && (forcedDType(parameter, signature, values) ?? usualDType(parameter));
      values[i] = this.value(parameter ? shapedFor(parameter, operand) : operand, dtype, `its input ${i}`);
    }
    return values;
  }

  /** An input for each required operand that is left out, by position. */
  #openInputs(call: Call, signature: Signature | undefined, name: string | undefined): Map<number, GraphValue> {
    const { recorder } = this;
    const nameFor = (role: string): string => recorder.names.explicit(`${recorder.propose(name, call.op)}_${role}`);
    const opened = new Map<number, GraphValue>();
    signature?.inputs.forEach((parameter, index) => {
      if (parameter.optional || parameter.variadic || call.inputs[index] !== undefined) return;
      const likeData = parameter.dtypes?.includes(call.inputs[0]?.dtype as DType) ? call.inputs[0]?.dtype : undefined;
      const dtype = forcedDType(parameter, signature, call.inputs) ?? usualDType(parameter) ?? likeData ?? null;
      opened.set(index, openInput(call, { index, parameter, dtype }, nameFor));
    });
    return opened;
  }
}
