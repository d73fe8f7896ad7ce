import { asciiJson, type Manifest, type PortEntry } from "./weights-file.ts";

function fieldsOf(ports: readonly PortEntry[]): string {
  const field = ({ name, dtype, dims, array }: PortEntry): string =>
    `    readonly ${asciiJson(name)}: Tensor<"${dtype}", [${dims.join(", ")}], ${array}>;\n`;
  return `{\n${ports.map(field).join("")}  }`;
}

/** The loader's types. A model's names appear only as quoted keys. */
export function declarationsOf({ inputs, outputs }: Manifest): string {
  return `/** \`data\` is a live view of the model's memory. */
export interface Tensor<DType, Dims, Data> {
  readonly dtype: DType;
  readonly dims: Readonly<Dims>;
  readonly data: Data;
}

export interface CompiledModel {
  readonly inputs: ${fieldsOf(inputs)};
  readonly outputs: ${fieldsOf(outputs)};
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
`;
}
