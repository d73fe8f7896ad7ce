import type { ConfiguredBackend } from "../backends/registry.ts";
import { checkSupport } from "../backends/support.ts";
import { prepareGraph } from "../compile/prepare.ts";
import { shapeDecidingInputs } from "../compile/shape-inputs.ts";
import { fail, type Limits, quote, resolveLimits } from "../errors/index.ts";
import type { ModelData } from "../files/model-data.ts";
import type { Graph } from "../graph/index.ts";
import { makePorts, type Ports } from "../tables/ports.ts";
import { checkModelData, checkTable, type VariableProfileTable } from "../tables/profile-table.ts";
import { formatType, isFixed } from "../tensor/index.ts";
import { checkSignal } from "./abort.ts";
import type { BuildOptions } from "./model-builder.ts";

/** What a backend would be given for a table, for a compiler that runs once and so needs every shape now. */
export async function prepareFixedTable(
  table: VariableProfileTable,
  data: ModelData,
  configured: ConfiguredBackend,
  options: Pick<BuildOptions, "signal" | "limits">,
): Promise<{ graph: Graph; ports: Ports; limits: Limits }> {
  const checked = checkTable(table);
  const limits = resolveLimits(options.limits, checked.limits);
  const plan = checked.planFor(checkModelData(data).graph, limits);
  const open = plan.inputs.find(({ type }) => type.kind !== "tensor" || type.dtype === null || !isFixed(type.dims));
  if (open !== undefined) {
    const type = formatType(plan.dimNames.outside(open.type));
    fail(
      "DimensionMismatch",
      `Compiling ahead of time needs fixed dims, but the input ${quote(open.name)} is ${type}.`,
    );
  }
  const context = { limits, signal: checkSignal(options.signal), resources: {}, isOneOfManyShapes: false, owner: {} };
  const graph = await prepareGraph(plan.graph, context);
  const [deciding] = graph.outputs.every(({ dims }) => isFixed(dims)) ? [] : shapeDecidingInputs(graph);
  if (deciding !== undefined) {
    const problem = `The value of the input ${quote(deciding.name)} decides a shape.`;
    fail("DimensionMismatch", `${problem} Pin it to compile ahead of time.`);
  }
  checkSupport(graph, configured);
  return { graph, ports: makePorts(plan, graph), limits };
}
