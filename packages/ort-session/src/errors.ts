import {
  describeNode,
  describeValue,
  type ErrorCode,
  FIRST_FAULT_INDEX,
  type Graph,
  messageOf,
  type Node,
  nodeLabel,
  quote,
  SardonyxError,
} from "@sardonyx/core/kit";

const LONGEST_REASON = 600;

const NODE_ID = /#(\d+)#/g;
const OPERATOR = /(?<=Op registered for )\w+|\w+(?=\(-1\) is not a registered)/;

const CODES: readonly (readonly [RegExp, ErrorCode])[] = [
  [
    /Could not find an implementation|Provider type for \w+ node|No Op registered|not a registered function\/op|is deprecated in domain/,
    "UnsupportedOperator",
  ],
  [/out of (data )?(bounds|range)|invalid indice/i, "IndexOutOfRange"],
  [/bad_alloc|Failed to allocate|failed to allocate/, "LimitExceeded"],
  [/cannot be reshaped|dimension mismatch|broadcast|Incompatible dimensions|invalid dimensions/i, "DimensionMismatch"],
];

/** A node's name inside the engine, by which `blamedNode` finds it again. */
export function engineNameOf(node: Node): string {
  return `${nodeLabel(node)}#${node.id}#`;
}

/** The node that the engine's error is about, if it names one. */
export function blamedNode(error: unknown, graph: Graph): Node | undefined {
  const message = messageOf(error);
  const ids = new Set(Array.from(message.matchAll(NODE_ID), ([, id]) => Number(id)));
  const op = OPERATOR.exec(message)?.[0];
  const nodes = graph.allNodes();
  // An error in a subgraph names the nodes around it too, and those come first here.
  return nodes.findLast(({ id }) => ids.has(id)) ?? nodes.find((node) => node.op === op);
}

/** The engine's words, without the places in its own source and anything that acts on a terminal. */
function reasonOf(error: unknown): string {
  if (typeof error === "number")
    return `it threw the bare code ${error}, which most often means that its memory ran out`;
  return messageOf(error)
    .replace(NODE_ID, "")
    .replace(/^.*?(ERROR_MESSAGE|Status Message): /s, "")
    .replace(/\S+\.(?:cc|cpp|h):\d+ .*?\) (?:const )?(?:\[with .*?\] )?/g, "")
    .replace(/[\p{Cc}\p{Cf}]+/gu, " ")
    .slice(0, LONGEST_REASON)
    .trim();
}

/** The fault whose stand-in raised `error`, if one did. */
export function faultBehind(error: unknown, faults: readonly SardonyxError[]): SardonyxError | undefined {
  const index = Number(/idx=(\d+)/.exec(messageOf(error))?.[1]);
  return faults[Math.floor((index - FIRST_FAULT_INDEX) / 2)];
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
