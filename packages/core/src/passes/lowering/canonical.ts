const GROUPS: Readonly<Record<string, string>> = {
  unary:
    "Abs Acos Acosh Asin Asinh Atan Atanh BitwiseNot Cast Ceil Clip Cos Cosh Erf Exp Floor IsNaN Log Neg Not " +
    "Reciprocal Relu Round Sigmoid Sign Sin Sinh Sqrt Tan Tanh",
  binary:
    "Add And BitShift BitwiseAnd BitwiseOr BitwiseXor Div Equal Greater GreaterOrEqual Less LessOrEqual Max Min Mod " +
    "Mul Or Pow Sub Xor Where",
  layers: "AveragePool Conv ConvTranspose GRU LSTM MatMul MaxPool RNN Resize Softmax",
  reductions: "ArgMax ArgMin CumSum ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum TopK",
  movement:
    "Concat Expand Gather GatherElements GatherND Identity Pad Reshape ScatterElements ScatterND Slice Transpose",
  quantization: "ConvInteger DequantizeLinear MatMulInteger QuantizeLinear",
  shapes: "ConstantOfShape Range Shape",
  control: "If Loop Scan",
  dataDependent: "Compress NonMaxSuppression NonZero Unique",
};

/** The ai.onnx operators that lowering leaves. Min and Max are left with exactly two inputs. */
export const canonicalOperators: ReadonlySet<string> = new Set(Object.values(GROUPS).join(" ").split(" "));

export const elementwiseOperators: readonly string[] = `${GROUPS.unary} ${GROUPS.binary}`.split(" ");
