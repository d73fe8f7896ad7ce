// Dtypes that the engines lack, where a remedy would come too late or would land on a kernel that is wrong.
import { type Expansion, type Expansions, isInteger, isNarrowFloat, need } from "@sardonyx/core/kit";
import { redo } from "../redo.ts";
import { computeIn } from "../widen.ts";

/** The engines build a reducing scatter of 16-bit floats, and fail in the run. */
const widenScatter: Expansion = (g, [x], node) => {
  need(isNarrowFloat(x.dtype) && node.attributes.string("reduction", "none") !== "none");
  return computeIn(g, node, "float32");
};

/** Moving uint64 down by 2^63 keeps its order, and makes it int64. */
const orderAsSigned: Expansion = (g, inputs, node) => {
  if (inputs[0].dtype === "uint32") return computeIn(g, node, "int64");
  need(inputs[0].dtype === "uint64");
  const least = g.scalar("int64", -(2n ** 63n));
  const results = redo(g, node, inputs.with(0, g.plus(g.cast(inputs[0], "int64"), least)));
  return results.map((result, i) =>
    node.outputs[i].dtype === "uint64" ? g.cast(g.plus(result, least), "uint64") : result,
  );
};

/** The engines fail in the run on the extreme of no booleans. */
const reduceExtreme: Expansion = (g, inputs, node) =>
  inputs[0].dtype === "bool" ? computeIn(g, node, "uint8") : orderAsSigned(g, inputs, node);

const widenExponent: Expansion = (g, [base, exponent], node) => {
  const { dtype } = exponent;
  need(isInteger(dtype) && dtype !== "int32" && dtype !== "int64");
  return redo(g, node, [base, g.cast(exponent, dtype === "uint64" ? "float64" : "int64")]);
};

export const dtypeCorrections: Expansions = {
  ArgMax: orderAsSigned,
  ArgMin: orderAsSigned,
  BitShift: (g, [x], node) => computeIn(g, node, need(x.dtype === "uint16" && "uint32")),
  Pow: widenExponent,
  ReduceMax: reduceExtreme,
  ReduceMin: reduceExtreme,
  ScatterElements: widenScatter,
  ScatterND: widenScatter,
  TopK: orderAsSigned,
};
