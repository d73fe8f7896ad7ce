/** `data` is a live view of the model's memory. */
export interface Tensor<DType, Dims, Data> {
  readonly dtype: DType;
  readonly dims: Readonly<Dims>;
  readonly data: Data;
}

export interface CompiledModel {
  readonly inputs: {
    readonly "x": Tensor<"float32", [1, 3], Float32Array>;
    readonly "total": Tensor<"float32", [1, 2], Float32Array>;
    readonly "count": Tensor<"float32", [], Float32Array>;
  };
  readonly outputs: {
    readonly "sum": Tensor<"float32", [1, 2], Float32Array>;
    readonly "runs": Tensor<"float32", [], Float32Array>;
  };
  /** Computes the outputs from the inputs, and passes the state on. It allocates nothing. */
  run(): void;
  /** Puts the state back to its start. */
  reset(): void;
}

export interface Files {
  /** model.wasm, as a WebAssembly.Module. */
  readonly module: object;
  /** The bytes of model.weights. */
  readonly weights: ArrayBufferLike | ArrayBufferView;
}

/** Reads the two files beside the loader. What it gives can be posted to a worker or an AudioWorklet. */
export function fetchFiles(): Promise<Files>;
/** Makes a model with its own memory and state. It compiles nothing. */
export function instantiate(files: Files): CompiledModel;
export function load(): Promise<CompiledModel>;
