import {
  type Constant,
  constantsOf,
  encodeModel,
  type Graph,
  newHeader,
  type PlaceTensor,
  type Proto,
  UniqueNames,
  writeModel,
} from "@sardonyx/core/kit";
import type { InferenceSession } from "onnxruntime-common";
import type { Engine } from "./engine.ts";
import { engineNameOf } from "./errors.ts";

/** A graph in the form that the engine loads. */
export interface EngineModel {
  readonly bytes: Uint8Array;
  readonly inputNames: readonly string[];
  readonly outputNames: readonly string[];
  /** The engine's options, with where to find the weights. */
  readonly options: InferenceSession.SessionOptions;
}

/** Engines refuse an IR version newer than their own, but do not hold a model to the one that it states. */
const IR_VERSION = 8;

type Loosen = (shape: Proto<"Shape">) => Proto<"Shape"> | undefined;
const dropShape: Loosen = () => undefined;
const keepRank: Loosen = ({ dims = [] }) => ({ dims: dims.map(() => ({})) });
const keepSizes: Loosen = ({ dims = [] }) => ({ dims: dims.map(({ size }) => ({ size })) });

function loosenType(type: Proto<"Type"> | undefined, loosen: Loosen): Proto<"Type"> | undefined {
  const { tensor, sequence, optional } = type ?? {};
  if (tensor !== undefined) return { tensor: { dtype: tensor.dtype, shape: tensor.shape && loosen(tensor.shape) } };
  if (sequence !== undefined) return { sequence: { element: loosenType(sequence.element, dropShape) } };
  return optional === undefined ? type : { optional: { element: loosenType(optional.element, dropShape) } };
}

/** A Scan needs the ranks of its body's outputs, and a Loop that makes no trip the sizes of those that it stacks. */
function loosenBodyOutput({ op, inputs = [] }: Proto<"Node">, index: number): Loosen {
  if (op === "Scan") return keepRank;
  return op === "Loop" && index >= Math.max(inputs.length - 1, 1) ? keepSizes : dropShape;
}

/** The engine infers shapes by itself, and would refuse a model where it and core differ over one. */
function withoutShapes(graph: Proto<"Graph">, loosenInput: Loosen, owner?: Proto<"Node">): Proto<"Graph"> {
  const nodes = graph.nodes?.map((node) => ({
    ...node,
    attributes: node.attributes?.map((each) =>
      each.graph ? { ...each, graph: withoutShapes(each.graph, keepRank, node) } : each,
    ),
  }));
  const inputs = graph.inputs?.map(({ name, type }) => ({ name, type: loosenType(type, loosenInput) }));
  const outputs = graph.outputs?.map(({ name, type }, i) => ({
    name,
    type: loosenType(type, owner ? loosenBodyOutput(owner, i) : dropShape),
  }));
  return { ...graph, nodes, inputs, outputs, valueInfo: undefined };
}

interface WeightPlan {
  readonly place: PlaceTensor;
  readonly options: InferenceSession.SessionOptions;
}

const SEPARATOR = /[\\/]/;

function isWithin(folder: string, directory: string): boolean {
  return directory.startsWith(folder) && SEPARATOR.test(directory[folder.length] ?? "/");
}

/** Leaves on disk the weights that lie in `folder`. The engine cannot mix those with weights in memory. */
function planFiles({ options }: Engine, folder: string): WeightPlan {
  const session = { ...(options.extra?.session as object), model_external_initializers_file_folder_path: folder };
  return {
    options: { ...options, extra: { ...options.extra, session } },
    place({ deferred, byteLength }) {
      const file = deferred?.file;
      if (!file || !isWithin(folder, file.directory)) return undefined;
      const below = file.directory.slice(folder.length).split(SEPARATOR).filter(Boolean);
      return { location: [...below, file.location].join("/"), offset: file.offset, length: byteLength };
    },
  };
}

/** Hands over each weight as a file of its own, which spares copying them all into one message. */
function planMemory({ options }: Engine): WeightPlan {
  const externalData: { path: string; data: Uint8Array }[] = [];
  return {
    options: { ...options, externalData },
    place(constant) {
      const path = `weight${externalData.length}`;
      externalData.push({ path, data: constant.deferred?.read() ?? constant.bytes });
      return { location: path, offset: 0, length: constant.byteLength };
    },
  };
}

/** The engine takes one folder, but a hub's cache spreads a model's files over several. This is the nearest above all. */
function folderOfWeights(graph: Graph): string | undefined {
  const directories = Array.from(constantsOf(graph)).flatMap(({ deferred }) => deferred?.file?.directory ?? []);
  let [folder] = directories;
  for (const directory of directories) {
    while (!isWithin(folder, directory) && /.[\\/]./.test(folder)) folder = folder.replace(/[\\/][^\\/]*$/, "");
  }
  return folder;
}

/** The engine's shape inference reads tensors of int64, and cannot when they are external. */
const mayHoldShape = ({ dtype }: Constant): boolean => dtype === "int64";

export function serialize(engine: Engine, graph: Graph): EngineModel {
  const folder = engine.readsFiles ? folderOfWeights(graph) : undefined;
  const plan = folder === undefined ? planMemory(engine) : planFiles(engine, folder);
  const place: PlaceTensor = (constant) => (mayHoldShape(constant) ? undefined : plan.place(constant));
  const placeInner = folder === undefined ? undefined : place;
  const model = writeModel(graph, newHeader(graph), {
    placeWeight: place,
    placeInner,
    unique: new UniqueNames(),
    nameNode: engineNameOf,
  });
  // With fixed dims the engine's optimiser resolves an If by itself, and can crash in doing so.
  const hasIf = graph.allNodes().some((node) => node.is("If"));
  const written = withoutShapes(model.graph ?? {}, hasIf ? keepRank : (shape) => shape);
  const [inputNames, outputNames] = [written.inputs, written.outputs].map((values = []) =>
    values.map(({ name = "" }) => name),
  );
  return {
    bytes: encodeModel({ ...model, irVersion: IR_VERSION, graph: written }),
    inputNames,
    outputNames,
    options: plan.options,
  };
}
