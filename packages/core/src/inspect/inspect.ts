import { isJsonObject } from "../backends/config.ts";
import { fail, messageOf, quoteAll } from "../errors/index.ts";
import { describeValueType, type ModelData, type ValueDescription } from "../files/model-data.ts";
import { constantsOf } from "../files/weights.ts";
import type { GraphValue } from "../graph/index.ts";
import { type TableShorthand, tableFromShorthand } from "../models/load-model.ts";
import { optimizeModelData } from "../tables/optimize-model-data.ts";
import type { InputProfile, ResolvedInput } from "../tables/profile.ts";
import { checkModelData, checkTable } from "../tables/profile-table.ts";
import { isFixed, onnxTypeName, withoutOptional } from "../tensor/index.ts";
import { checkKeys, describeGiven } from "../tensor/values/given.ts";
import { censusOf } from "./census.ts";
import { costOf } from "./cost.ts";
import type { Inspection } from "./index.ts";
import { sampleTensor, withBatchOfOne } from "./samples.ts";

interface View extends Pick<Inspection, "graph" | "inputs" | "outputs" | "fault"> {
  /** The inputs that the outputs need. */
  readonly needed: readonly ResolvedInput[];
}

/** The graph as the options cut and size it. Without any, a faulty model is still shown as its file has it. */
function viewOf(data: ModelData, options: TableShorthand, isCut: boolean): View {
  const { inputs, outputs } = data;
  try {
    const table = tableFromShorthand(data, options);
    const { graph, inputs: needed } = checkTable(table).plan;
    if (!isCut) return { graph, inputs, outputs, needed, fault: undefined };
    const describe = (value: GraphValue): ValueDescription => ({
      ...describeValueType(value),
      dims: table.getDims(value.name),
    });
    return {
      graph,
      inputs: graph.inputs.map(describe),
      outputs: graph.outputs.map(describe),
      needed,
      fault: undefined,
    };
  } catch (error) {
    if (isCut) throw error;
    return { graph: data.graph, inputs, outputs, needed: [], fault: messageOf(error) };
  }
}

function sampleShapeOf({ name, type }: ResolvedInput): ValueDescription {
  const inner = withoutOptional(type);
  const { dtype, dims } = inner.kind === "tensor" ? inner : { dtype: null, dims: null };
  return { name, type: onnxTypeName(type), dtype, dims: withBatchOfOne(dims) };
}

async function estimate(data: ModelData, options: TableShorthand, view: View): Promise<Inspection["cost"]> {
  if (view.fault !== undefined) return { reason: view.fault };
  const sized = view.needed.filter(({ type }) => type.kind === "tensor" && !isFixed(type.dims)).map(sampleShapeOf);
  const open = sized.filter(({ dims }) => !isFixed(dims)).map(({ name }) => name);
  if (open.length > 0) return { reason: `It depends on the open dims of ${quoteAll(open)}.` };
  const given = (options.inputs ?? []).map(
    (input): InputProfile => (typeof input === "string" ? { name: input } : input),
  );
  const inputs = new Map(given.map((input) => [input.name, input]));
  for (const { name, dims } of sized) inputs.set(name, { ...inputs.get(name), name, dims });
  const copy = data.clone();
  optimizeModelData(copy, tableFromShorthand(data, { ...options, inputs: [...inputs.values()] }));
  return { ...(await costOf(copy.graph)), assumesBatchOfOne: sized.length > 0 };
}

export async function inspect(data: ModelData, options: TableShorthand): Promise<Inspection> {
  checkModelData(data);
  if (!isJsonObject(options as unknown)) {
    fail(
      "StdError",
      `The options must be an object such as { dims: { batch: 1 } }, but are ${describeGiven(options)}.`,
    );
  }
  checkKeys(options, ["inputs", "outputs", "dims"], "inspectModel has no option");
  const isCut = Object.values(options).some((option) => option !== undefined);
  const view = viewOf(data, options, isCut);
  const { needed, ...shown } = view;
  const counted = isCut ? view.graph : data.graph;
  const sampleShapes = needed.filter(({ pinned, feedback }) => !pinned && feedback === undefined).map(sampleShapeOf);
  return {
    ...shown,
    ...censusOf(counted),
    weightFiles: [...new Set([...constantsOf(counted)].flatMap(({ deferred }) => deferred?.location ?? []))],
    sampleShapes,
    cost: await estimate(data, options, view).catch((error) => ({ reason: messageOf(error) })),
    sampleInputs() {
      if (view.fault !== undefined) fail("InvalidGraph", view.fault);
      return Object.fromEntries(sampleShapes.map((shape) => [shape.name, sampleTensor(shape, data.limits)]));
    },
  };
}
