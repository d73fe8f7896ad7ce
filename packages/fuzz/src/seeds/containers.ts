import type { Generators, Sketch } from "@sardonyx/conformance";
import { Graph, type GraphValue, inputValue, tensorType } from "@sardonyx/core/kit";

function sequenceOf(s: Sketch): GraphValue {
  const x = s.input("float32", [4, 3]);
  const start = s.random.pick([
    () => s.op("SplitToSequence", [x, s.maybe(() => s.ints([1, 3]))]),
    () => s.op("SequenceConstruct", [x, x]),
    () => s.op("SequenceInsert", [s.op("SequenceEmpty", []), x]),
  ])();
  return s.op("SequenceErase", [s.op("SequenceInsert", [start, x]), s.operand("int64", [], [0, 1])]);
}

function mapped(s: Sketch): GraphValue {
  const sequence = sequenceOf(s);
  const item = inputValue("item", tensorType("float32", [null, 3]));
  const outputs = [s.op("Relu", [item])];
  return s.op("SequenceMap", [sequence], { body: new Graph({ inputs: [item], outputs, nodes: s.nodes.splice(-1) }) });
}

/** Graphs of values that are not tensors. */
export const containerGenerators: Generators = {
  Sequence(s) {
    const sequence = sequenceOf(s);
    const item = s.op("SequenceAt", [sequence, s.operand("int64", [], [-1, 0])]);
    return [item, s.op("SequenceLength", [sequence]), s.op("ConcatFromSequence", [sequence], { axis: 0 })];
  },
  SequenceMap: mapped,
  Optional(s) {
    const optional = s.op("Optional", [s.random.chance() ? s.input("float32", [3]) : sequenceOf(s)]);
    return [s.op("OptionalHasElement", [optional]), s.op("OptionalGetElement", [optional])];
  },
  Map(s) {
    const map = inputValue("map", { kind: "map", key: "int64", value: tensorType("float32", []) });
    s.inputs.set(map, () => new Map([[5n, 0.5]]) as never);
    return [s.op("ai.onnx.ml.CastMap", [map]), s.op("ai.onnx.ml.DictVectorizer", [map], { int64_vocabulary: [5, 4] })];
  },
};
