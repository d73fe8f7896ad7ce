import {
  type Constant,
  type Dims,
  type DType,
  type TensorType,
  tensorType,
  unknownType,
  type ValueType,
} from "../tensor/index.ts";
import type { Node } from "./node.ts";

/** What is known of a value before a run. */
export interface Fact {
  readonly type: ValueType;
  /** The whole tensor, when it is the same in every run. */
  readonly constant?: Constant | undefined;
  /** The elements of a small integer tensor that is only partly known, such as the Shape of `["batch", 3]`. */
  readonly elements?: Dims | undefined;
  /** The type of each tensor in a short sequence whose length is known. */
  readonly items?: readonly TensorType[] | undefined;
}

export const unknownFact: Fact = { type: unknownType };

export function tensorFact(dtype: DType | null, dims: Dims | null, elements?: Dims): Fact {
  return { type: tensorType(dtype, dims), elements };
}

export function constantFact(constant: Constant): Fact {
  return { type: tensorType(constant.dtype, constant.dims), constant };
}

/**
 * An edge of a graph: an input, a weight, or one output of a node. Values are told apart by identity. Names serve
 * people and files, and the writer makes them unique.
 */
export class GraphValue implements Fact {
  readonly name: string;
  readonly type: ValueType;
  readonly constant: Constant | undefined;
  readonly elements: Dims | undefined;
  readonly items: readonly TensorType[] | undefined;
  /** The node that makes this value. Inputs and weights have none. */
  readonly producer: Node | undefined;
  /** The position among the producer's outputs. */
  readonly index: number;

  constructor(name: string, fact: Fact, producer?: Node, index = 0) {
    this.name = name;
    this.type = fact.type;
    this.constant = fact.constant;
    this.elements = fact.elements;
    this.items = fact.items;
    this.producer = producer;
    this.index = index;
  }

  get dtype(): DType | null {
    return this.type.kind === "tensor" ? this.type.dtype : null;
  }

  get dims(): Dims | null {
    return this.type.kind === "tensor" ? this.type.dims : null;
  }

  /** A constant that no node makes: an initializer, in ONNX's words. */
  get isWeight(): boolean {
    return this.producer === undefined && this.constant !== undefined;
  }
}

export function inputValue(name: string, type: ValueType): GraphValue {
  return new GraphValue(name, { type });
}

export function weightValue(name: string, constant: Constant): GraphValue {
  return new GraphValue(name, constantFact(constant));
}
