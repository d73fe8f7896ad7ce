import { type DType, type GraphValue, integerRange, isFloat, type Node, range, resolveAxis } from "@sardonyx/core/kit";
import { apply, cast, castWhole, type Expression } from "../program/expression.ts";
import { insertAxes, type View } from "../program/view.ts";
import { ceilDivide } from "../sizes/size.ts";
import { takeTabulated } from "./indexing.ts";
import { dtypeOf, type Layout, type Translations } from "./layout.ts";

/** A scale or a zero point, spread over the elements that it applies to. */
function parameter(layout: Layout, node: Node, value: GraphValue | undefined): Expression {
  const { dims } = layout.view(node.inputs[0]);
  return layout.term(value, dims, (view) => {
    if (view.dims.every((size) => size === 1)) return layout.reshape(view, []);
    const axis = resolveAxis(node.attributes.int("axis"), dims.length);
    const blockSize = node.attributes.int("block_size", 0);
    if (blockSize === 0) return insertAxes(view, 1, dims.slice(axis + 1));
    const blocks = layout.fit(view, dims.with(axis, ceilDivide(dims[axis], blockSize)));
    return takeTabulated(layout, blocks, axis, dims[axis], [dims[axis]], (size) =>
      range(size).map((at) => Math.floor(at / blockSize)),
    );
  });
}

function quantize(layout: Layout, node: Node): View {
  const [x, scale, zeroPoint] = node.inputs;
  const [dims, dtype] = [layout.view(x).dims, dtypeOf(node.outputs[0])];
  const divisor = parameter(layout, node, scale);
  const rounded = apply("Round", cast(apply("Div", cast(layout.term(x, dims), divisor.dtype), divisor), "float32"));
  const shifted =
    zeroPoint === undefined ? rounded : apply("Add", rounded, cast(parameter(layout, node, zeroPoint), "float32"));
  const [least, most] = integerRange(dtype).map(Number);
  // With the bound first, NaN gives the least integer.
  const clamped = apply("QuickMin", apply("QuickMax", least, shifted), most);
  return layout.compute(dims, (most < 2 ** 16 ? castWhole : cast)(clamped, dtype));
}

function dequantize(layout: Layout, node: Node): View {
  const [x, scale, zeroPoint] = node.inputs;
  const { dims } = layout.view(x);
  const wide: DType = isFloat(x?.dtype ?? null) ? "float32" : "int32";
  const stored = cast(layout.term(x, dims), wide);
  const centred =
    zeroPoint === undefined ? stored : apply("Sub", stored, cast(parameter(layout, node, zeroPoint), wide));
  return layout.compute(
    dims,
    cast(
      apply("Mul", cast(centred, "float32"), cast(parameter(layout, node, scale), "float32")),
      dtypeOf(node.outputs[0]),
    ),
  );
}

export const translations: Translations = { QuantizeLinear: quantize, DequantizeLinear: dequantize };
