import { type Node, qualifiedOp } from "@sardonyx/core/kit";

function isUnpackable({ inputs: [x, packed, scales, zeros, groups], attributes }: Node): boolean {
  const [bits, blockSize] = [attributes.int("bits"), attributes.int("block_size")];
  return (
    x?.dtype === "float32" &&
    scales?.dtype === "float32" &&
    [packed, scales, zeros ?? scales].every(
      (value) => value?.constant?.isReadable && value.constant.elementCount > 0,
    ) &&
    (zeros === undefined || zeros.dtype === "uint8" || zeros.dtype === "float32") &&
    groups === undefined &&
    !attributes.flag("weight_prepacked") &&
    [2, 4, 8].includes(bits) &&
    (bits * blockSize) % 32 === 0
  );
}

/** Lowering leaves the raw sums of an ensemble as a node of their own. It turns any other kind into table lookups. */
function isWalkable({ op, inputs, attributes }: Node): boolean {
  const isPlain =
    op === "TreeEnsemble"
      ? attributes.int("post_transform", 0) === 0 && attributes.int("aggregate_function", 1) <= 1
      : attributes.string("post_transform") === "NONE" &&
        /^(SUM|AVERAGE)$/.test(attributes.string("aggregate_function"));
  return isPlain && inputs[0]?.dtype === "float32";
}

const compounds = new Map<string, (node: Node) => boolean>([
  // Lowering a Gemm would copy its weights to transpose them, which packing does anyway.
  ["Gemm", ({ outputs }) => outputs[0].dtype === "float32"],
  ["com.microsoft.MatMulNBits", isUnpackable],
  ["ai.onnx.ml.TreeEnsemble", isWalkable],
  ["ai.onnx.ml.TreeEnsembleRegressor", isWalkable],
]);

/** Whether a compound operator is in a form that has a translation of its own. Its other forms are lowered. */
export const isKept = (node: Node): boolean => compounds.get(qualifiedOp(node))?.(node) ?? false;

export const isCompound = (node: Node): boolean => compounds.has(qualifiedOp(node));
