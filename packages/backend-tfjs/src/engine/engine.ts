import type * as Tfjs from "@tensorflow/tfjs-core";

export type Tf = typeof Tfjs;
export type TfTensor = Tfjs.Tensor;
export type TfType = "float32" | "int32" | "bool";

export const engineNames = ["node", "webgl", "wasm", "cpu"] as const;
export type EngineName = (typeof engineNames)[number];

/** A float32 holds every integer up to this one. */
export const LARGEST_EXACT_FLOAT: number = 2 ** 24;

export const registeredName = (name: EngineName): string => (name === "node" ? "tensorflow" : name);

/** One of TensorFlow.js's own backends, started. */
export class Engine {
  readonly tf: Tf;
  readonly name: EngineName;
  /** The least and the greatest integer that a tensor holds. WebGL keeps integers in float textures. */
  readonly integers: readonly [least: number, most: number];
  /** Whether its Maximum and Minimum may lose a NaN. */
  readonly dropsNaN: boolean;

  constructor(tf: Tf, name: EngineName) {
    this.tf = tf;
    this.name = name;
    this.dropsNaN = name === "node" || name === "wasm";
    this.integers = name === "webgl" ? [-LARGEST_EXACT_FLOAT, LARGEST_EXACT_FLOAT] : [-(2 ** 31), 2 ** 31 - 1];
  }

  /** Does synchronous work on this engine, and frees every tensor that it makes but does not return. */
  use<Result extends Tfjs.TensorContainer>(work: () => Result): Result {
    const { tf } = this;
    const [own, previous] = [registeredName(this.name), tf.getBackend()];
    if (previous === own) return tf.tidy(work);
    // The current backend is global, and the program may use another. Among started ones, a switch is immediate.
    void tf.setBackend(own);
    try {
      return tf.tidy(work);
    } finally {
      if (previous) void tf.setBackend(previous);
    }
  }

  /** Calls a kernel directly: the library's operator functions would check, reshape and convert in every run. */
  kernel<Result extends TfTensor | TfTensor[] = TfTensor>(
    name: string,
    inputs: object,
    attributes: object = {},
  ): NoInfer<Result> {
    return this.tf.engine().runKernel<Result>(name, inputs as Tfjs.NamedTensorMap, attributes as Tfjs.NamedAttrMap);
  }

  tensor(values: Float32Array | Int32Array | Uint8Array, shape: readonly number[], type: TfType): TfTensor {
    return this.tf.engine().makeTensor(values, [...shape], type);
  }
}
