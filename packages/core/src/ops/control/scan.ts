import { fail, quote } from "../../errors/index.ts";
import type { Fact, GraphValue } from "../../graph/index.ts";
import { type Dim, type TensorType, tensorType } from "../../tensor/index.ts";
import type { NodeContext, RuleContext } from "../definition.ts";
import { badAttribute, dimsOfRank, expectDim, resolveAxis } from "../dims.ts";
import { checkBodyOutputs, inferRecurrence, stackedType } from "./body.ts";

/** How one tensor is taken apart, or put together. */
export interface ScanAxis {
  readonly axis: number;
  readonly reversed: boolean;
}

export interface ScanLayout {
  /** In opset 8 the first input gives the sequences' lengths, and every other value starts with a batch axis. */
  readonly batched: boolean;
  readonly stateCount: number;
  /** The axes are those left once the batch axis is gone. */
  readonly inputs: readonly ScanAxis[];
  readonly outputs: readonly ScanAxis[];
}

function readScanAxes({ attributes }: NodeContext, count: number, axes: string, directions: string): ScanAxis[] {
  const [axisList, directionList] = [axes, directions].map((name) => {
    const list = attributes.ints(name, new Array<number>(count).fill(0));
    if (list.length !== count)
      badAttribute(`the attribute ${quote(name)} has ${list.length} entries, expected ${count}.`);
    return list;
  });
  if (directionList.some((direction) => direction !== 0 && direction !== 1)) {
    badAttribute(`the attribute ${quote(directions)} is [${directionList}], expected only 0 and 1.`);
  }
  return axisList.map((axis, i) => ({ axis, reversed: directionList[i] === 1 }));
}

export function scanLayout(node: NodeContext, inputCount: number): ScanLayout {
  const batched = node.opset < 9;
  const valueCount = inputCount - Number(batched);
  const scanned = node.attributes.int("num_scan_inputs");
  if (scanned < 1 || scanned > valueCount)
    badAttribute(`its num_scan_inputs is ${scanned}, expected 1 to ${valueCount}.`);
  const stateCount = valueCount - scanned;
  if (node.outputCount < stateCount) {
    fail("InvalidGraph", `it carries ${stateCount} values, but has only ${node.outputCount} outputs.`);
  }
  return {
    batched,
    stateCount,
    inputs: readScanAxes(node, scanned, "scan_input_axes", batched ? "directions" : "scan_input_directions"),
    outputs: readScanAxes(node, node.outputCount - stateCount, "scan_output_axes", "scan_output_directions"),
  };
}

/** The size that the values share, each along its own axis. */
function commonSize(values: readonly GraphValue[], axisOf: (index: number) => number): Dim {
  return values.reduce<Dim>(
    (size, value, i) => (value.dims ? expectDim(value, resolveAxis(axisOf(i), value.dims.length), size) : size),
    null,
  );
}

function sliceType({ dtype, dims }: Pick<TensorType, "dtype" | "dims">, axis: number): TensorType {
  return tensorType(dtype, dims?.toSpliced(resolveAxis(axis, dims.length), 1) ?? null);
}

export function scanRule(node: RuleContext): Fact[] {
  const { batched, stateCount, inputs, outputs } = scanLayout(node, node.inputs.length);
  checkBodyOutputs(node, "body", node.outputCount);
  const values = node.inputs.slice(Number(batched)).map((_, i) => node.input(i + Number(batched)));
  const lengths = batched ? node.inputs[0] : undefined;
  if (lengths !== undefined) dimsOfRank(lengths, 1);
  const batch = batched ? commonSize(values.concat(lengths ?? []), () => 0) : null;
  const trips = commonSize(values.slice(stateCount), (i) => (batched ? 1 : inputs[i].axis));
  const types = values.map((value) => (batched ? sliceType(value, 0) : tensorType(value.dtype, value.dims)));
  const slices = inputs.map(({ axis }, i) => sliceType(types[stateCount + i], axis));
  const { body, carried } = inferRecurrence(node, {
    initial: types.slice(0, stateCount),
    firstOutput: 0,
    bodyInputs: (states) => [...states, ...slices],
  });
  const stacked = outputs.map(({ axis }, i) => stackedType(body.outputs[stateCount + i], trips, axis));
  return [...carried, ...stacked].map((type) => ({ type: batched ? stackedType({ type }, batch) : type }));
}
