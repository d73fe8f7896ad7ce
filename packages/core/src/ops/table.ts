import type { Node, NodeSpec } from "../graph/index.ts";
import type { AnyKernel, Kernels, OperatorFamily, ShapeRule } from "./definition.ts";
import { families } from "./families.ts";
import { parseSignatures, type Signature } from "./signature.ts";
import { signatureRows } from "./signatures.generated.ts";
import type { Traits } from "./traits.ts";

/** The newest opset of each domain that the table describes. A node of a newer one is carried through untouched. */
export const latestOpsets: ReadonlyMap<string, number> = new Map([
  ["", 29],
  ["ai.onnx.ml", 5],
  ["ai.onnx.preview", 1],
  ["ai.onnx.preview.training", 1],
  ["com.microsoft", 1],
]);

export interface Operator extends Traits {
  readonly name: string;
  readonly domain: string;
  /** The opsets in which the operator came or changed. */
  readonly versions: readonly number[];
  /** Oldest first. A user's operator may have none, and then takes any inputs and attributes. */
  readonly signatures: readonly Signature[];
  readonly rule: ShapeRule;
  /** `undefined` until `loadKernels` has fetched it. */
  kernel: AnyKernel | undefined;
  /** Whether inference runs the kernel on small constants. */
  readonly propagatesConstants: boolean;
  readonly family?: OperatorFamily;
}

type OperatorKey = Pick<NodeSpec, "op" | "domain">;

const operators = new Map<string, Map<string, Operator>>();

export function addOperator(operator: Operator): void {
  const domain = operators.get(operator.domain) ?? new Map<string, Operator>();
  operators.set(operator.domain, domain.set(operator.name, operator));
}

function declarationOf(family: OperatorFamily, op: string): Traits & Pick<Operator, "rule"> {
  const [rule, ...traits] = [family.operators[op]].flat();
  return Object.assign({ rule }, family.traits, ...traits);
}

// Entries are made on first use, so that importing the library parses no signature.
export function operatorNamed({ op, domain = "" }: OperatorKey): Operator | undefined {
  const known = operators.get(domain)?.get(op);
  if (known !== undefined) return known;
  const family = families.find((candidate) => candidate.domain === domain && Object.hasOwn(candidate.operators, op));
  if (family === undefined) return undefined;
  const row = signatureRows[domain][op];
  const kernel = typeof family.kernels === "function" ? undefined : family.kernels[op];
  const operator: Operator = {
    name: op,
    domain,
    versions: row[0],
    signatures: parseSignatures(row),
    ...declarationOf(family, op),
    kernel: kernel ?? loadedKernels.get(family)?.[op],
    propagatesConstants: kernel !== undefined,
    family,
  };
  addOperator(operator);
  return operator;
}

export function allOperators(): Operator[] {
  for (const family of families) {
    for (const op of Object.keys(family.operators)) operatorNamed({ op, domain: family.domain });
  }
  return [...operators.values()].flatMap((domain) => [...domain.values()]);
}

/** In whichever opset. An operator that the table lacks has none. */
export function traitsOf(node: OperatorKey): Traits {
  return operatorNamed(node) ?? {};
}

/** The names of the ai.onnx operators whose traits pass a test. It parses no signature. */
export function operatorsWith(test: (traits: Traits) => boolean | undefined): string[] {
  return families.flatMap((family) =>
    Object.keys(family.operators).filter((op) => !family.domain && test(declarationOf(family, op))),
  );
}

/** The work of a convolution, a matrix product or a recurrent layer. Any other node gives nothing. */
export function multiplyAdds(node: Node): number | undefined {
  return traitsOf(node).multiplyAdds?.(node);
}

/** The operator that gives `node` its meaning, unless the table lacks it or its opset. */
export function operatorOf(node: Pick<NodeSpec, "op" | "domain" | "opset" | "definition">): Operator | undefined {
  if (node.definition !== undefined) return undefined;
  const operator = operatorNamed(node);
  if (operator?.family === undefined) return operator;
  return node.opset >= operator.versions[0] && node.opset <= (latestOpsets.get(operator.domain) ?? 0)
    ? operator
    : undefined;
}

/** What to do about a node of a newer opset than the table describes, if there is one among these. */
export function newerOpsetAdvice(nodes: readonly NodeSpec[]): string | undefined {
  const latestFor = ({ domain = "" }: NodeSpec): number => latestOpsets.get(domain) ?? Infinity;
  const node = nodes.find((each) => each.definition === undefined && each.opset > latestFor(each));
  if (node === undefined) return undefined;
  const latest = latestFor(node);
  const conversion = node.domain ? "" : `, convert it with onnx.version_converter.convert_version(model, ${latest})`;
  return (
    `The model uses opset ${node.opset} of ${node.domain || "ai.onnx"}, and the highest that this release runs is ${latest}. ` +
    `Export it with opset ${latest} or lower${conversion}, or update Sardonyx.`
  );
}

export function signatureAt(operator: Operator, opset: number): Signature | undefined {
  return operator.signatures.findLast(({ since }) => since <= opset);
}

/** Whether the node, subgraphs included, is known to give the same outputs whenever it has the same inputs. */
export function isPure(node: NodeSpec): boolean {
  if (node.op === "Dropout" && node.inputs[2] !== undefined) {
    return node.inputs[2].constant?.isReadable === true && node.inputs[2].constant.tensor.data[0] === 0;
  }
  const bodies = node.definition === undefined ? (node.attributes?.subgraphs() ?? []) : [node.definition.body];
  const operator = operatorOf(node);
  const known = node.definition !== undefined || (operator !== undefined && !operator.isRandom);
  return known && bodies.every((body) => body.nodes.every(isPure));
}

const loadedKernels = new Map<OperatorFamily, Kernels<AnyKernel>>();

/** Hands the table a family's kernels that were imported some other way. */
export function provideKernels(family: OperatorFamily, kernels: Kernels<AnyKernel>): void {
  loadedKernels.set(family, kernels);
  for (const operator of operators.get(family.domain)?.values() ?? []) {
    if (operator.family === family) operator.kernel = kernels[operator.name];
  }
}

/** Fetches whichever kernels of these nodes are not yet in hand. */
export async function loadKernels(nodes: Iterable<OperatorKey>): Promise<void> {
  const wanted = new Set(Array.from(nodes, (node) => operatorNamed(node)?.family));
  await Promise.all(
    Array.from(wanted, async (family) => {
      if (typeof family?.kernels !== "function" || loadedKernels.has(family)) return;
      provideKernels(family, (await family.kernels()).kernels);
    }),
  );
}
