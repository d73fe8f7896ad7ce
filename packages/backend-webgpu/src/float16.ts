import {
  type Graph,
  type GraphValue,
  inputValue,
  type Limits,
  tensorType,
  transformGraph,
  widenFloats,
} from "@sardonyx/core/kit";

function wideSourceOf(output: GraphValue): GraphValue {
  const source =
    output.dtype === "float16" && output.producer?.is("Cast", "CastLike") ? output.producer.inputs[0] : undefined;
  return source?.dtype === "float32" ? source : output;
}

/**
 * Computes in float32, and takes and gives float32 in place of float16 wherever the graph would only cast it: an adapter
 * without float16 cannot run those Casts either. Inputs and outputs keep their positions, but outputs may lose their names.
 */
export function withoutFloat16(graph: Graph, limits: Limits): Graph {
  const wide = widenFloats(graph, { limits });
  const bare = wide.with({ outputs: wide.outputs.map(wideSourceOf) }).pruned();
  const isOnlyCast = (input: GraphValue): boolean =>
    !bare.outputs.includes(input) && (bare.readers.get(input) ?? []).every((reader) => reader.is("Cast"));
  const narrow = bare.inputs.filter((input) => input.dtype === "float16" && isOnlyCast(input));
  const bindings = new Map(narrow.map((input) => [input, inputValue(input.name, tensorType("float32", input.dims))]));
  return transformGraph(bare, { bindings, limits });
}
