/**
 * ONNX's protobuf messages: each field's number and type, with `*` after a repeated one. An `int` is rounded past 2^53
 * and a `long` is exact. `packed` is a repeated number that stays encoded, so that weights remain views of the file.
 */
export const schema = {
  Model: {
    irVersion: [1, "int"],
    producerName: [2, "string"],
    producerVersion: [3, "string"],
    domain: [4, "string"],
    modelVersion: [5, "long"],
    doc: [6, "string"],
    graph: [7, "Graph"],
    opsets: [8, "Opset*"],
    metadata: [14, "Entry*"],
    functions: [25, "Function*"],
  },
  Opset: { domain: [1, "string"], version: [2, "int"] },
  Entry: { key: [1, "string"], value: [2, "string"] },
  Function: {
    name: [1, "string"],
    inputs: [4, "string*"],
    outputs: [5, "string*"],
    attributeNames: [6, "string*"],
    nodes: [7, "Node*"],
    doc: [8, "string"],
    opsets: [9, "Opset*"],
    domain: [10, "string"],
    attributes: [11, "Attribute*"],
    valueInfo: [12, "ValueInfo*"],
    overload: [13, "string"],
    metadata: [14, "Entry*"],
  },
  Graph: {
    nodes: [1, "Node*"],
    name: [2, "string"],
    initializers: [5, "Tensor*"],
    doc: [10, "string"],
    inputs: [11, "ValueInfo*"],
    outputs: [12, "ValueInfo*"],
    valueInfo: [13, "ValueInfo*"],
    sparseInitializers: [15, "SparseTensor*"],
    metadata: [16, "Entry*"],
  },
  Node: {
    inputs: [1, "string*"],
    outputs: [2, "string*"],
    name: [3, "string"],
    op: [4, "string"],
    attributes: [5, "Attribute*"],
    doc: [6, "string"],
    domain: [7, "string"],
    overload: [8, "string"],
    metadata: [9, "Entry*"],
  },
  Attribute: {
    name: [1, "string"],
    float: [2, "float"],
    int: [3, "long"],
    string: [4, "bytes"],
    tensor: [5, "Tensor"],
    graph: [6, "Graph"],
    floats: [7, "float*"],
    ints: [8, "long*"],
    strings: [9, "bytes*"],
    tensors: [10, "Tensor*"],
    graphs: [11, "Graph*"],
    type: [14, "Type"],
    types: [15, "Type*"],
    code: [20, "int"],
    reference: [21, "string"],
    sparseTensor: [22, "SparseTensor"],
    sparseTensors: [23, "SparseTensor*"],
  },
  Tensor: {
    dims: [1, "int*"],
    dtype: [2, "int"],
    floatData: [4, "packed*"],
    int32Data: [5, "packed*"],
    stringData: [6, "bytes*"],
    int64Data: [7, "packed*"],
    name: [8, "string"],
    rawData: [9, "bytes"],
    doubleData: [10, "packed*"],
    uint64Data: [11, "packed*"],
    doc: [12, "string"],
    externalData: [13, "Entry*"],
    dataLocation: [14, "int"],
    metadata: [16, "Entry*"],
  },
  SparseTensor: { values: [1, "Tensor"], indices: [2, "Tensor"], dims: [3, "int*"] },
  ValueInfo: { name: [1, "string"], type: [2, "Type"], doc: [3, "string"], metadata: [4, "Entry*"] },
  Type: {
    tensor: [1, "TensorType"],
    sequence: [4, "ElementType"],
    map: [5, "MapType"],
    denotation: [6, "string"],
    sparseTensor: [8, "TensorType"],
    optional: [9, "ElementType"],
  },
  TensorType: { dtype: [1, "int"], shape: [2, "Shape"] },
  ElementType: { element: [1, "Type"] },
  MapType: { key: [1, "int"], value: [2, "Type"] },
  Shape: { dims: [1, "Dimension*"] },
  Dimension: { size: [1, "int"], name: [2, "string"], denotation: [3, "string"] },
  /** SequenceProto, and OptionalProto, which has the same fields and at most one element. */
  Sequence: {
    tensors: [3, "Tensor*"],
    sparseTensors: [4, "SparseTensor*"],
    sequences: [5, "Sequence*"],
    maps: [6, "Map*"],
    optionals: [7, "Sequence*"],
  },
  Map: { keys: [3, "long*"], stringKeys: [4, "bytes*"], values: [5, "Sequence"] },
} as const;

type Schema = typeof schema;
export type MessageName = keyof Schema;

interface Scalars {
  int: number;
  long: number | bigint;
  float: number;
  string: string;
  bytes: Uint8Array;
  packed: Uint8Array;
}

type Item<Type> = Type extends keyof Scalars ? Scalars[Type] : Type extends MessageName ? Proto<Type> : never;
type FieldValue<Row> = Row extends readonly [number, infer Type]
  ? Type extends `${infer Repeated}*`
    ? readonly Item<Repeated>[]
    : Item<Type>
  : never;

/** A message as a plain object. `unknown` holds the fields that the schema lacks, still encoded. */
export type Proto<Name extends MessageName> = {
  readonly [Key in keyof Schema[Name]]?: FieldValue<Schema[Name][Key]> | undefined;
} & { readonly unknown?: readonly Uint8Array[] | undefined };

export interface Field {
  readonly key: string;
  readonly number: number;
  readonly type: keyof Scalars | MessageName;
  readonly repeated: boolean;
}

const fieldTables = new Map<MessageName, ReadonlyMap<number, Field>>();

/** A message's fields by number, in ascending order. */
export function fieldsOf(message: MessageName): ReadonlyMap<number, Field> {
  let fields = fieldTables.get(message);
  if (fields === undefined) {
    const rows = Object.entries<readonly [number, string]>(schema[message]);
    fields = new Map(
      rows.map(([key, [number, type]]) => [
        number,
        { key, number, type: type.replace("*", "") as Field["type"], repeated: type.endsWith("*") },
      ]),
    );
    fieldTables.set(message, fields);
  }
  return fields;
}

/** AttributeProto's fields, at the number that AttributeType gives each, less one. */
export const attributeFields = [
  "float",
  "int",
  "string",
  "tensor",
  "graph",
  "floats",
  "ints",
  "strings",
  "tensors",
  "graphs",
  "sparseTensor",
  "sparseTensors",
  "type",
  "types",
] as const;

export const EXTERNAL_DATA_LOCATION = 1;

/** The keys in a node's metadata_props that hold what ONNX has no field for. */
export const DEVICE_KEY = "sardonyx.v1.device";
/** Its value is a JSON list with the name of one output of each node that must run earlier. */
export const CONTROL_DEPENDENCIES_KEY = "sardonyx.v1.after";
