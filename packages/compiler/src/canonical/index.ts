import { isInteger, type Node, type Repertoire, traitsOf } from "@sardonyx/core/kit";
import { isKept } from "../layout/compounds.ts";
import { isHeld } from "../layout/layout.ts";
import { isTranslated } from "../layout/translations.ts";
import { dressingOf } from "./dressing.ts";
import { withIntegerProducts } from "./integer-products.ts";

function refusalOfVariant(node: Node, backend: string): string | undefined {
  const [{ dtype }] = node.outputs;
  const isWhole = (name: string): boolean => Number.isInteger(node.attributes.float(name));
  if (node.is("Gemm") && isInteger(dtype) && !["alpha", "beta"].every(isWhole))
    return `${backend} scales integers only by whole numbers`;
  if (node.is("Erf") && dtype === "float64") return `${backend} has no Erf on float64`;
  return undefined;
}

/** These count, sort or draw, which no kernel does. The host runs them, and the others where lowering leaves them. */
export function isHostWork(node: Node): boolean {
  const { isSizedByData = false, isRandom = false } = traitsOf(node);
  return node.domain === "" && (isSizedByData || isRandom || node.is("RoiAlign", "DFT", "STFT"));
}

/** What the compiler can run. Its refusals speak of `backend`. */
export function repertoireOf(backend: string): Repertoire {
  return {
    backend,
    hasKernel: (node) => isTranslated(node) || isHostWork(node),
    holds: isHeld,
    refusalOfVariant: (node) => refusalOfVariant(node, backend),
    keeps: isKept,
    handles: ({ outputs }) => outputs.length === 1 && dressingOf(outputs[0]) !== undefined,
    rewrite: withIntegerProducts,
  };
}
