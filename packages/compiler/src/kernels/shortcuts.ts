import { apply, type Expression, rewrite } from "../program/expression.ts";
import type { Operation } from "../program/operations.ts";

/** The reciprocal of a divisor within this many binary places of 1 is a normal float. */
const MOST_EXPONENT = 100;

/** None, unless the node applies `op`. */
function operandsOf(op: Operation, node: Expression | undefined): readonly (Expression | undefined)[] {
  return node?.kind === "apply" && node.op === op ? node.operands : [];
}

/** A division takes twenty times as long as a multiplication. */
function asProduct(node: Expression, mayRound: boolean): Expression {
  const [x, divisor] = operandsOf("Div", node);
  if (x === undefined || node.dtype !== "float32" || divisor?.kind !== "literal") return node;
  const exponent = Math.round(Math.log2(Number(divisor.value)));
  const fits = Math.abs(exponent) < MOST_EXPONENT && (mayRound || divisor.value === 2 ** exponent);
  return fits ? apply("Mul", x, 1 / Number(divisor.value)) : node;
}

/** What is quantized and at once dequantized need not be an integer in between. */
function withoutIntegers(node: Expression): Expression {
  const [difference] = operandsOf("Cast", node);
  if (node.dtype !== "float32" || difference?.dtype !== "int32") return node;
  const [stored, zeroPoint] = operandsOf("Sub", difference).map((each) => operandsOf("Cast", each)[0]);
  const [whole] = operandsOf("Whole", stored);
  if (whole === undefined || zeroPoint?.kind !== "literal" || zeroPoint.dtype !== stored?.dtype) return node;
  // Adding 0 turns -0 into 0, as the integer did.
  return apply("Add", whole, 0 - Number(zeroPoint.value));
}

/** Restates what has a quicker form with the same result. Only Erf's operand may round, which is lost in Erf's own error. */
export function withShortcuts(root: Expression): Expression {
  return rewrite(root, (node) => {
    const [ofErf] = operandsOf("Erf", node);
    return ofErf ? apply("Erf", asProduct(ofErf, true)) : withoutIntegers(asProduct(node, false));
  });
}
