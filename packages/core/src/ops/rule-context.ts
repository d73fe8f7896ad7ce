import { fail, type Limits } from "../errors/index.ts";
import { Attributes, type Fact, type Graph, type GraphValue, type NodeSpec } from "../graph/index.ts";
import type { Dims } from "../tensor/index.ts";
import type { NodeContext, RuleContext } from "./definition.ts";
import { unknownDims } from "./dims.ts";
import { listNumbers } from "./sizes.ts";

/** The longest vector that is followed element by element. Shapes, pads and axes are all shorter. */
export const MOST_TRACKED_ELEMENTS = 64;

export class BaseContext implements NodeContext {
  readonly op: string;
  readonly opset: number;
  readonly outputCount: number;
  readonly limits: Limits;
  attributes: Attributes;
  readonly #outputNames: readonly string[];

  constructor(node: NodeSpec, limits: Limits) {
    this.op = node.op;
    this.opset = node.opset;
    this.attributes = node.attributes ?? Attributes.empty;
    this.outputCount = node.outputNames.length;
    this.limits = limits;
    this.#outputNames = node.outputNames;
  }

  wants(index: number): boolean {
    return Boolean(this.#outputNames[index]);
  }
}

export type BodyInference = (body: Graph, inputs: readonly Fact[]) => Graph;

export class InferenceContext extends BaseContext implements RuleContext {
  readonly inputs: NodeSpec["inputs"];
  readonly #inferBody: BodyInference;

  constructor(node: NodeSpec, inputs: NodeSpec["inputs"], limits: Limits, inferBody: BodyInference) {
    super(node, limits);
    this.inputs = inputs;
    this.#inferBody = inferBody;
  }

  input(index: number): GraphValue {
    return this.inputs[index] ?? fail("InvalidGraph", `its input ${index} is missing.`);
  }

  numbers(index: number): number[] | undefined {
    const constant = this.inputs[index]?.constant;
    return constant?.isReadable ? listNumbers(constant.tensor) : undefined;
  }

  elements(index: number): Dims | undefined {
    const input = this.inputs[index];
    if (input === undefined || input.dims === null || input.dims.length > 1) return undefined;
    const length = input.dims.length === 0 ? 1 : input.dims[0];
    if (typeof length !== "number" || length > MOST_TRACKED_ELEMENTS) return undefined;
    return this.numbers(index) ?? input.elements ?? unknownDims(length);
  }

  inferBody(attribute: string, inputs: readonly Fact[]): Graph {
    const body = this.#inferBody(this.attributes.graph(attribute), inputs);
    this.attributes = this.attributes.with([[attribute, { type: "graph", value: body }]]);
    return body;
  }
}
