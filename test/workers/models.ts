import { makeModelData } from "@sardonyx/core";
import { Draft, Graph, inputValue, tensorType } from "@sardonyx/core/kit";

/** More trips than any machine will make. */
export const ENDLESS = 2n ** 62n;
export const noLimit = { loopTrips: Number.POSITIVE_INFINITY };

/** Adds `x` to itself `trips` times. */
export function counting() {
  const scalar = (name, dtype) => inputValue(name, tensorType(dtype, []));
  const [trips, x] = [scalar("trips", "int64"), inputValue("x", tensorType("float32", [1]))];
  const carried = [scalar("trip", "int64"), scalar("going", "bool"), inputValue("sum", x.type)];
  const inner = new Draft({ opset: 21 });
  const outputs = [inner.op("Identity", [carried[1]]), inner.op("Add", [carried[2], x])];
  const body = new Graph({ inputs: carried, outputs, nodes: inner.nodes });
  const draft = new Draft({ opset: 21 });
  const total = draft.op("Loop", [trips, draft.scalar("bool", 1), x], { body });
  const named = draft.add({ op: "Identity", opset: 21, inputs: [total], outputNames: ["y"] });
  return makeModelData(new Graph({ inputs: [trips, x], outputs: named.outputs }));
}

export const count = async (model, trips, signal?) =>
  (await model.infer({ trips: [trips], x: [1] }, { signal })).y.data[0];
