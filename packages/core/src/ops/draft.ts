import { defaultLimits, type Limits } from "../errors/index.ts";
import { type Attributes, type GraphValue, type Node, type NodeSpec, nodeLabel, weightValue } from "../graph/index.ts";
import { Constant, type DType, type Scalar, type Tensor, tensorOf } from "../tensor/index.ts";
import { type AttributeInputs, toAttributes } from "./attribute-values.ts";
import { createNode, type InferenceOptions } from "./infer.ts";
import { latestOpsets, operatorOf, signatureAt } from "./table.ts";

export interface DraftOptions extends InferenceOptions {
  readonly opset: number;
  /** The node being replaced. New nodes take its name, device, metadata and control dependencies. */
  readonly origin?: Node;
}

type Inputs = NodeSpec["inputs"];

/** Collects the nodes that a rewrite makes. Each is checked, and its outputs are inferred, as it is added. */
export class Draft implements InferenceOptions {
  readonly nodes: Node[] = [];
  readonly weights: GraphValue[] = [];
  /** The opset of the ai.onnx nodes that are added from now on. */
  opset: number;
  readonly limits: Limits;
  readonly lenient: boolean;
  readonly #origin: Node | undefined;
  #named = 0;

  constructor({ opset, origin, limits, lenient }: DraftOptions) {
    this.opset = opset;
    this.limits = limits ?? defaultLimits;
    this.lenient = lenient ?? false;
    this.#origin = origin;
  }

  add(spec: NodeSpec): Node {
    const node = createNode(spec, this);
    this.nodes.push(node);
    return node;
  }

  /** Adds a node with `outputs` outputs. `op` may start with a domain, as `com.microsoft.Gelu` does. */
  node(op: string, inputs: Inputs, attributes: AttributeInputs | Attributes = {}, outputs = 1): Node {
    const dot = op.lastIndexOf(".");
    const domain = op.slice(0, Math.max(dot, 0));
    const origin = this.#origin;
    const otherOpset = origin?.domain === domain ? origin.opset : (latestOpsets.get(domain) ?? 1);
    const key = { op: op.slice(dot + 1), domain, opset: domain === "" ? this.opset : otherOpset };
    const operator = operatorOf(key);
    return this.add({
      ...key,
      name: origin && nodeLabel(origin),
      inputs: inputs.slice(0, inputs.findLastIndex((input) => input !== undefined) + 1),
      outputNames: Array.from({ length: outputs }, () => this.freshName()),
      attributes: toAttributes(attributes, operator && signatureAt(operator, key.opset)),
      controlDependencies: origin?.controlDependencies,
      device: origin?.device,
      metadata: origin?.metadata,
    });
  }

  /** Adds a node and gives its one output. */
  op(op: string, inputs: Inputs, attributes?: AttributeInputs | Attributes): GraphValue {
    return this.node(op, inputs, attributes).outputs[0];
  }

  constant(value: Tensor | Constant): GraphValue {
    const weight = weightValue(this.freshName(), value instanceof Constant ? value : Constant.fromTensor(value));
    this.weights.push(weight);
    return weight;
  }

  /** A vector of int64, such as a shape or a list of axes. */
  ints(values: readonly (number | bigint)[]): GraphValue {
    return this.constant(tensorOf("int64", [values.length], values));
  }

  scalar(dtype: DType, value: Scalar): GraphValue {
    return this.constant(tensorOf(dtype, [], [value]));
  }

  freshName(): string {
    const stem = this.#origin?.outputNames.find((name) => name !== "") ?? "value";
    return `${stem}~${this.#named++}`;
  }
}
