// All that touches the model. Each call reads it anew, so a worker can be ended at any moment and nothing is lost.
import { expose } from "comlink";
import {
  type Inspection,
  inspectModel,
  type KernelProfile,
  loadModel,
  type Model,
  type ModelData,
  type ModelMetadata,
  makeModelDataFromONNX,
} from "sardonyx";
import { isEmulated } from "../backends.ts";
import { timeRuns } from "../timing.ts";
import type { Settings } from "./fields.ts";
import type { ModelFiles } from "./files.ts";
import type { Picture } from "./layout.ts";

export type Summary = Omit<Inspection, "graph" | "sampleInputs"> & { readonly metadata: ModelMetadata };

export interface Inspector {
  /** With `checksWeights`, it also reads the files of weights, and fails if one is too short. */
  summarize(files: ModelFiles, checksWeights: boolean): Promise<Summary>;
  /** Fails if the sizes do not suit the model. */
  costOf(files: ModelFiles, settings: Settings): Promise<Pick<Inspection, "cost">>;
  time(files: ModelFiles, settings: Settings, backend: string, onBuilt: () => void): Promise<number>;
  profile(files: ModelFiles, settings: Settings): Promise<readonly KernelProfile[]>;
  draw(files: ModelFiles): Promise<Picture>;
}

const MILLISECONDS_OF_RUNS = 3000;

const read = ({ model, weights }: ModelFiles): Promise<ModelData> =>
  makeModelDataFromONNX(model.file, { externalData: weights });

/** A model that holds its inputs. Scalars are fed and not pinned, or the build could do the work of the run. */
async function start(files: ModelFiles, { inputs, scalars }: Settings, backend: string, config = {}): Promise<Model> {
  const data = await read(files);
  const samples = (await inspectModel(data, { inputs })).sampleInputs();
  const model = await loadModel(data, { backend, config, inputs });
  for (const [name, sample] of Object.entries(samples)) model.writeBuffer(name, scalars.get(name) ?? sample);
  return model;
}

const inspector: Inspector = {
  async summarize(files, checksWeights) {
    const data = await read(files);
    if (checksWeights) await data.loadWeights();
    const { graph, sampleInputs, ...summary } = await inspectModel(data);
    return { ...summary, metadata: data.metadata };
  },
  async costOf(files, { inputs }) {
    const { sampleInputs, cost } = await inspectModel(await read(files), { inputs });
    // Inputs that cannot be made are then one error, and not one from each backend.
    sampleInputs();
    return { cost };
  },
  async time(files, settings, backend, onBuilt) {
    if (await isEmulated(backend)) throw new Error("This browser has no GPU to use, and would only emulate one.");
    const model = await start(files, settings, backend);
    onBuilt();
    return timeRuns(model, MILLISECONDS_OF_RUNS);
  },
  async profile(files, settings) {
    const model = await start(files, settings, "jit", { profile: true });
    await timeRuns(model, MILLISECONDS_OF_RUNS);
    return model.profile();
  },
  async draw(files) {
    const { drawGraph } = await import("./layout.ts");
    return drawGraph((await inspectModel(await read(files))).graph);
  },
};

expose(inspector);
