import { apply, type Expression, rewrite } from "../program/expression.ts";
import type { Operation } from "../program/operations.ts";

/** The reciprocal of a divisor within this many binary places of 1 is a normal float. */
const MOST_EXPONENT = 100;

const isOf = (op: Operation, node: Expression): boolean => node.kind === "apply" && node.op === op;

/** A division takes twenty times as long as a multiplication. */
function asProduct(node: Expression, mayRound: boolean): Expression {
  const [x, divisor] = node.operands;
  if (!isOf("Div", node) || node.dtype !== "float32" || divisor.kind !== "literal") return node;
  const exponent = Math.round(Math.log2(Number(divisor.value)));
  const fits = Math.abs(exponent) < MOST_EXPONENT && (mayRound || divisor.value === 2 ** exponent);
  return fits ? apply("Mul", x, 1 / Number(divisor.value)) : node;
}

/** What is quantized and at once dequantized need not be an integer in between. */
function withoutIntegers(node: Expression): Expression {
  const [difference] = node.operands;
  if (!isOf("Cast", node) || node.dtype !== "float32" || difference.dtype !== "int32" || !isOf("Sub", difference))
    return node;
  const [widened, zeroPoint] = difference.operands;
  if (!isOf("Cast", widened) || !isOf("Whole", widened.operands[0]) || !isOf("Cast", zeroPoint)) return node;
  const [
    {
      operands: [whole],
    },
    [point],
  ] = [widened.operands[0], zeroPoint.operands];
  // Adding 0 turns -0 into 0, as the integer did.
  return point.kind === "literal" && point.dtype === widened.operands[0].dtype
    ? apply("Add", whole, 0 - Number(point.value))
    : node;
}

/** Restates what has a quicker form with the same result. Only Erf's operand may round, which is lost in Erf's own error. */
export function withShortcuts(root: Expression): Expression {
  return rewrite(root, (node) =>
    isOf("Erf", node) ? apply("Erf", asProduct(node.operands[0], true)) : withoutIntegers(asProduct(node, false)),
  );
}
