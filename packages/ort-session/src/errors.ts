import {
  describeNode,
  describeValue,
  type ErrorCode,
  type Graph,
  messageOf,
  type Node,
  quote,
  SardonyxError,
} from "@sardonyx/core/internal";

const LONGEST_REASON = 600;

/** The ways in which the engine names a node, or else its operator. */
const NODE_NAME = /(?:node with name '|Name:'|Node \(|[Nn]ode(?: name)?: ?|Node, \(")(.+?)(?:'|\)|"| Output:|$)/m;
const OPERATOR =
  /(?:implementation for |No Op registered for |while running |Op \(|operator \(|OpType: |:)(\w+)(?:\(-?\d+\)| with domain| node\.|\))/;

const CODES: readonly (readonly [RegExp, ErrorCode])[] = [
  [
    /Could not find an implementation|No Op registered|not a registered function\/op|is deprecated in domain/,
    "UnsupportedOperator",
  ],
  [/out of (data )?(bounds|range)|invalid indice/i, "IndexOutOfRange"],
  [/bad_alloc|Failed to allocate|failed to allocate/, "LimitExceeded"],
  [/cannot be reshaped|dimension mismatch|broadcast|Incompatible dimensions|invalid dimensions/i, "DimensionMismatch"],
];

/** The node that the engine's error is about: the one that it names, or the first of the operator that it names. */
export function blamedNode(error: unknown, graph: Graph): Node | undefined {
  const message = messageOf(error);
  const [name, op] = [NODE_NAME, OPERATOR].map((pattern) => pattern.exec(message)?.[1]);
  const nodes = graph.allNodes().filter((node) => op === undefined || node.op === op);
  return nodes.find((node) => node.name === name) ?? (op === undefined ? undefined : nodes[0]);
}

/** The engine's words, without the places in its own source and anything that acts on a terminal. */
function reasonOf(error: unknown): string {
  if (typeof error === "number")
    return `it threw the bare code ${error}, which most often means that its memory ran out`;
  return messageOf(error)
    .replace(/\S+\.(?:cc|cpp|h):\d+ .*?\) (?:const )?(?:\[with .*?\] )?/g, "")
    .replace(/[\p{Cc}\p{Cf}]+/gu, " ")
    .slice(0, LONGEST_REASON)
    .trim();
}

/** `activity` follows "could not". */
export function engineError(error: unknown, backend: string, activity: string, graph: Graph): SardonyxError {
  if (error instanceof SardonyxError) return error;
  const node = blamedNode(error, graph);
  const reason = reasonOf(error);
  const code = CODES.find(([pattern]) => pattern.test(reason))?.[1] ?? "BackendError";
  const subject = node === undefined ? "the model" : describeNode(node);
  const inputs = node?.inputs.flatMap((input) => (input ? describeValue(input) : [])) ?? [];
  const lines = [
    `The backend ${quote(backend)} could not ${activity} ${subject}.`,
    ...(inputs.length > 0 ? [`inputs: ${inputs.join(", ")}`] : []),
    `onnxruntime: ${reason}`,
  ];
  return new SardonyxError(code, lines.join("\n  "), { cause: error });
}
