import { type ModelData, makeModelDataFromONNX } from "@sardonyx/core";
import { asValues, type GraphValue, type Scalar, type Value, type ValueType } from "@sardonyx/core/kit";
import { mapTensors, readValue } from "@sardonyx/core/tooling";
import { modelTolerance, onnxTolerance, type Tolerance } from "./compare.ts";

/** The feeds of one run and what it should give, by name. Narrow floats are values. */
export interface DataSet {
  readonly inputs: Readonly<Record<string, Value>>;
  readonly outputs: Readonly<Record<string, Value>>;
}

export interface TestCase {
  readonly name: string;
  readonly data: ModelData;
  readonly dataSets: readonly DataSet[];
  readonly tolerance: Tolerance;
}

/** The files of a folder in ONNX's test layout, by their paths inside it: `model.onnx`, `test_data_set_0/input_0.pb`. */
export type CaseFiles = ReadonlyMap<string, Uint8Array>;

const DATA_SET_FOLDER = /^test_data_set_\d+(?=\/)/;

function fromJson(json: unknown, type: ValueType): Value | Scalar {
  if (type.kind === "optional") return json === null ? null : fromJson(json, type.element);
  if (type.kind === "sequence") return (json as unknown[]).map((item) => fromJson(item, type.element) as Value);
  if (type.kind === "map") {
    const toKey = type.key === "string" ? String : BigInt;
    return new Map(Object.entries(json as object).map(([key, item]) => [toKey(key), fromJson(item, type.value)]));
  }
  return type.kind === "tensor" && type.dtype === "int64" ? BigInt(json as number) : (json as Scalar);
}

/** Reads `<stem>_0`, `<stem>_1` and so on. A value that is not a tensor may be JSON of the form `{ "value": … }`. */
function readValues(files: CaseFiles, stem: string, declared: readonly GraphValue[]): Record<string, Value> {
  const entries = declared.flatMap(({ name, type }, i): [string, Value][] => {
    const proto = files.get(`${stem}_${i}.pb`);
    if (proto !== undefined) return [[name, mapTensors(readValue(proto, type), asValues)]];
    const json = files.get(`${stem}_${i}.json`);
    return json === undefined
      ? []
      : [[name, fromJson(JSON.parse(new TextDecoder().decode(json)).value, type) as Value]];
  });
  return Object.fromEntries(entries);
}

/** Makes a case of a folder's files. One named `test_…` gets ONNX's tolerance, and any other that of a trained model. */
export async function parseCase(name: string, files: CaseFiles): Promise<TestCase> {
  const model = files.get("model.onnx");
  if (model === undefined) throw new Error(`The case ${name} has no model.onnx.`);
  const data = await makeModelDataFromONNX(model, { externalData: Object.fromEntries(files) });
  const folders = new Set([...files.keys()].flatMap((path) => DATA_SET_FOLDER.exec(path)?.[0] ?? []));
  const dataSets = [...folders].sort().map((folder) => ({
    inputs: readValues(files, `${folder}/input`, data.graph.inputs),
    outputs: readValues(files, `${folder}/output`, data.graph.outputs),
  }));
  if (dataSets.length === 0 || dataSets.some(({ outputs }) => Object.keys(outputs).length === 0)) {
    throw new Error(`The case ${name} has no expected outputs.`);
  }
  const tolerance = /(^|\/)test_[^/]*$/.test(name) ? onnxTolerance : modelTolerance(data.graph);
  return { name, data, dataSets, tolerance };
}
