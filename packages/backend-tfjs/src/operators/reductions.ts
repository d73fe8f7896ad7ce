import type { Node } from "@sardonyx/core";
import { elementCount, fail, isInteger, range, resolveAxes, resolveAxis } from "@sardonyx/core/kit";
import type { TfTensor } from "../engine/engine.ts";
import { checkExact, checkRange, exactFloats } from "../layout/host.ts";
import { abs, binary, convert, divide, type Reduction, reduce, select, unary } from "../layout/math.ts";
import { arranged, reshape } from "../layout/order.ts";
import { sizeOf, slotOf, table, tableAlong, type View, viewOf } from "../layout/view.ts";
import { Slot } from "../program/slot.ts";
import { throughFloats, wholeQuotient } from "./integers.ts";
import { axisOf, knownNumbers, outputDims, outputDType, type Translation, type Translations } from "./translation.ts";

function axesOf(node: Node, { dims }: View): readonly number[] {
  const listed = knownNumbers(node, 1);
  if (listed.length > 0) return [...new Set(resolveAxes(listed, dims.length))];
  return node.attributes.flag("noop_with_empty_axes") ? [] : range(dims.length);
}

/** The magnitudes of whole floats bound each partial sum. */
function checkPartialSums(x: View, axes: readonly number[], node: Node): void {
  if (isInteger(outputDType(node))) checkExact(reduce("Sum", abs(x), axes));
}

function reduced(kernel: Reduction, x: View, node: Node): View {
  const axes = axesOf(node, x);
  if (kernel === "Sum") checkPartialSums(x, axes, node);
  const isEmptyBool = outputDType(node) === "bool" && sizeOf(x) === 0;
  if (isEmptyBool) return table(x.trace, "float32", outputDims(node), [Number(kernel === "Min")]);
  return reshape(reduce(kernel, x, axes), outputDims(node));
}

const reduction = (kernel: Reduction): Translation => throughFloats(([x], node) => reduced(kernel, x, node), 1);

function mean([x]: readonly View[], node: Node): View {
  const count = table(x.trace, "float32", [], [elementCount(axesOf(node, x).map((axis) => x.dims[axis]))]);
  return (isInteger(outputDType(node)) ? wholeQuotient : divide)(reduced("Sum", x, node), count);
}

/** Finds the extreme, then the first or last position that holds it. NaN wins. */
function extremePosition(kernel: Reduction): Translation {
  return ([input], node) => {
    const [x, axis] = [exactFloats(input), axisOf(node, input)];
    const isNotNumber = binary("NotEqual", x, x);
    const hasNaN = convert(reduce("Max", convert(isNotNumber, "float32"), [axis]), "bool");
    const isBest = select(hasNaN, isNotNumber, binary("Equal", x, reduce(kernel, x, [axis])));
    const takesLast = node.attributes.flag("select_last_index");
    const loser = table(x.trace, "float32", [], [takesLast ? -1 : x.dims[axis]]);
    const candidates = select(isBest, tableAlong(x, axis, "float32", range(x.dims[axis])), loser);
    return convert(reshape(reduce(takesLast ? "Max" : "Min", candidates, [axis]), outputDims(node)), "int32");
  };
}

const withAxisLast = (x: View, axis: number): View => arranged(x, [...x.order.filter((each) => each !== axis), axis]);

/** Calls a kernel that works on the rows of a matrix. */
function onRows(x: View, axis: number, kernel: string, operand: string, attributes: Record<string, unknown>): View {
  const lying = withAxisLast(x, axis);
  const shape = [sizeOf(x) / x.dims[axis], x.dims[axis]];
  return { ...lying, slot: x.trace.call(kernel, { [operand]: slotOf(lying, shape) }, attributes, "float32", shape) };
}

function cumulativeSum([x]: readonly View[], node: Node): View {
  const axis = resolveAxis(knownNumbers(node, 1)[0], x.dims.length);
  checkPartialSums(x, [axis], node);
  const [exclusive, reverse] = ["exclusive", "reverse"].map((name) => node.attributes.flag(name));
  return onRows(x, axis, "Cumsum", "x", { axis: 1, exclusive, reverse });
}

/** The kernel finds the largest elements of each row, and of equal ones the first. */
function topK([input]: readonly View[], node: Node): View[] {
  const { trace } = input;
  const [axis, dims] = [axisOf(node, input), outputDims(node)];
  const oriented = (view: View): View => (node.attributes.flag("largest") ? view : unary("Neg", view));
  checkRange(input, -Infinity, Infinity, () => fail("BackendError", "it meets NaN, which tfjs cannot rank."));
  const lying = withAxisLast(oriented(exactFloats(input)), axis);
  const rows = sizeOf(input) / input.dims[axis];
  const x = slotOf(lying, [rows, input.dims[axis]]);
  const writes = [new Slot("float32", [rows, dims[axis]]), new Slot("int32", [rows, dims[axis]])];
  const attributes = { k: dims[axis], sorted: true };
  trace.add({
    reads: [x],
    writes,
    run: ({ engine }) => engine.kernel<TfTensor[]>("TopK", { x: x.tensor }, attributes),
  });
  const [values, positions] = writes.map((slot) => viewOf(trace, slot, dims, lying.order));
  return [convert(oriented(values), input.slot.type), positions];
}

export const reductions: Translations = {
  ArgMax: extremePosition("Max"),
  ArgMin: extremePosition("Min"),
  CumSum: throughFloats(cumulativeSum, 1),
  ReduceMax: reduction("Max"),
  ReduceMean: throughFloats(mean, 1),
  ReduceMin: reduction("Min"),
  ReduceProd: reduction("Prod"),
  ReduceSum: reduction("Sum"),
  Softmax: ([x], node) => onRows(x, axisOf(node, x), "Softmax", "logits", { dim: 1 }),
  TopK: topK,
};
