import { checkLimit, type Node, parseTreeEnsemble } from "@sardonyx/core/kit";
import { apply, gather, load, reduce, result } from "../program/expression.ts";
import { broadcast, insertAxes, pick, slice, type View } from "../program/view.ts";
import type { Sizes } from "../sizes/size.ts";
import { countOf, minus, times } from "../sizes/size.ts";
import { forestTable } from "./forest-table.ts";
import type { Layout, Translations } from "./layout.ts";

function forest(layout: Layout, node: Node): View {
  const ensemble = parseTreeEnsemble(node);
  const { leaves, scoreCount, featureCount, base } = ensemble;
  const input = layout.view(node.inputs[0]);
  const [rows, trees] = [input.dims.length > 1 ? input.dims[0] : 1, ensemble.roots.length];
  if (rows === 0) return layout.allocate("float32", [rows, scoreCount]);
  const given = layout.reshape(input, [rows, countOf(input.dims.length > 1 ? input.dims.slice(1) : input.dims)]);
  const width = given.dims[1];
  layout.require(times(minus(width, featureCount), rows), [
    `its trees test ${featureCount} features, but a row has `,
    width,
    ".",
  ]);
  const signed = layout.allocate("float32", [rows, 2, Math.max(featureCount, 1)]);
  const used = load(slice(given, 1, 0, featureCount));
  for (const [side, value] of [used, apply("Neg", used)].entries())
    layout.write(slice(pick(signed, 1, side), 1, 0, featureCount), value);

  checkLimit(layout.options.limits, "tensorBytes", 4 * leaves.length * scoreCount, "the size in bytes of its leaves");
  const { words, roots, leafStart } = forestTable(ensemble);
  const weights = new Float64Array(leaves.length * scoreCount);
  for (const [i, leaf] of leaves.entries())
    for (const { target, weight } of leaf) weights[i * scoreCount + target] += weight;
  const start = (view: View, to: Sizes): View => ({ ...view, dims: to, strides: to.map(() => 0) });
  const offsets = layout.allocate("int32", [rows, trees]);
  layout.add({
    kind: "forest",
    output: offsets,
    features: insertAxes(pick(pick(signed, 2, 0), 1, 0), 1, [trees]),
    roots: broadcast(layout.table("int32", [trees], roots), offsets.dims),
    table: start(layout.table("int32", [words.length], words), offsets.dims),
    leafStart,
    value: apply("Mul", result("int32"), scoreCount),
  });

  const sums = layout.allocate("float32", [rows, scoreCount]);
  const terms = [rows, trees, scoreCount];
  const scores = { ...start(layout.table("float32", [weights.length], weights), terms), strides: [0, 0, 1] };
  const sum = reduce("Add", gather(scores, insertAxes(offsets, 2, [scoreCount])));
  layout.add({ kind: "map", output: insertAxes(sums, 1, [trees]), value: sum, reduced: [1] });
  const total = ensemble.aggregate === "AVERAGE" ? apply("Div", load(sums), trees) : load(sums);
  const bases = base.length > 0 && load(broadcast(layout.table("float32", [scoreCount], base), sums.dims));
  return layout.compute(sums.dims, bases ? apply("Add", total, bases) : total);
}

export const translations: Translations = {
  "ai.onnx.ml.TreeEnsemble": forest,
  "ai.onnx.ml.TreeEnsembleRegressor": forest,
};
