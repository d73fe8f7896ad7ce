import { apply, type Expression, rewrite } from "../program/expression.ts";

/** The reciprocal of a divisor within this many binary places of 1 is a normal float. */
const MOST_EXPONENT = 100;

function asProduct(node: Expression, mayRound: boolean): Expression {
  const [x, divisor] = node.operands;
  if (node.kind !== "apply" || node.op !== "Div" || node.dtype !== "float32" || divisor.kind !== "literal") return node;
  const exponent = Math.round(Math.log2(Number(divisor.value)));
  const fits = Math.abs(exponent) < MOST_EXPONENT && (mayRound || divisor.value === 2 ** exponent);
  return fits ? apply("Mul", x, 1 / Number(divisor.value)) : node;
}

/** A division takes twenty times as long as a multiplication. It becomes one where that is exact, or as in GELU is lost in Erf's own error. */
export function withReciprocals(root: Expression): Expression {
  return rewrite(root, (node) =>
    node.kind === "apply" && node.op === "Erf"
      ? apply("Erf", asProduct(node.operands[0], true))
      : asProduct(node, false),
  );
}
