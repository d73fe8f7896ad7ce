import { resolveLimits } from "../../src/errors/index.ts";
import { Graph, inputValue } from "../../src/graph/index.ts";
import { Draft } from "../../src/ops/index.ts";
import { referenceBackend } from "../../src/reference/index.ts";
import { isTensor, unknownType } from "../../src/tensor/index.ts";

/** A graph of the nodes that `build` adds to a draft. It may read the values of a graph around it. */
export function draftGraph(inputs, build, options = {}) {
  const draft = new Draft({ opset: 21, ...options });
  const outputs = [build(draft, ...inputs)].flat();
  return new Graph({ inputs, outputs, nodes: draft.nodes });
}

/** A subgraph whose inputs have no declared types, and whose errors wait until it runs. */
export function bodyGraph(inputCount, build) {
  const inputs = Array.from({ length: inputCount }, (_, i) => inputValue(`in${i}`, unknownType));
  return draftGraph(inputs, build, { lenient: true });
}

export function compileReference(graph, limits = {}) {
  return referenceBackend.compile(graph, {}, { limits: resolveLimits(limits) });
}

/** Tensors as `[dims, elements]` with numbers for bigints, which is short to write in a table. */
export function plain(value) {
  if (!isTensor(value)) return value?.map(plain) ?? null;
  return [value.dims, Array.from(value.data, (element) => (typeof element === "bigint" ? Number(element) : element))];
}

export async function interpret(graph, inputs, limits) {
  return plain((await compileReference(graph, limits)).runSync(inputs));
}
