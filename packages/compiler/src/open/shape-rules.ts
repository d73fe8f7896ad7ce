// A decomposition often takes dims that its operator refuses. So the graph gets an output with the dims of each such
// node, and a run holds them to the operator's own rule.

import type { Composer, Graph, GraphValue, Limits, Node } from "@sardonyx/core/kit";
import {
  Constant,
  Draft,
  decompositionOf,
  describeNode,
  describeValue,
  elementCount,
  fail,
  formatType,
  inputValue,
  isFixed,
  isInteger,
  numbersOf,
  sameDims,
  tensorOf,
  tensorType,
  traitsOf,
  weightValue,
} from "@sardonyx/core/kit";
import { dtypeOf } from "../layout/layout.ts";
import { MOST_FOLLOWED_ELEMENTS } from "../layout/open/known-elements.ts";
import type { Probe } from "../layout/open/sizer.ts";
import { withOutputs } from "./premises.ts";

/** The inputs of a node that only a run can show to its rule: by their dims, or by their few integers. */
interface Subjects {
  readonly node: Node;
  readonly open: readonly GraphValue[];
  readonly lists: readonly GraphValue[];
  readonly result: GraphValue | undefined;
}

const isShortList = ({ dtype, dims }: GraphValue): boolean =>
  isInteger(dtype) && isFixed(dims) && elementCount(dims) <= MOST_FOLLOWED_ELEMENTS;

function subjectsOf(node: Node): Subjects[] {
  const given = [...new Set(node.inputs.filter((input) => input !== undefined))];
  const { isElementwise, decidingInputs = [] } = traitsOf(node);
  const open = given.filter(({ dims }) => dims !== null && !isFixed(dims));
  const lists = given.filter(
    (input) => !input.constant && isShortList(input) && decidingInputs.includes(node.inputs.indexOf(input)),
  );
  const takesAnyDims = isElementwise && given.filter(({ dims }) => dims?.length !== 0).length === 1;
  if (decompositionOf(node) === undefined || takesAnyDims || open.length + lists.length === 0) return [];
  const [first] = node.outputs;
  return [{ node, open, lists, result: first.name !== "" && first.type.kind === "tensor" ? first : undefined }];
}

/** Nodes of one form pass and fail alike. */
function formOf({ node, open, lists, result }: Subjects): string {
  const operands = node.inputs.map(
    (input) =>
      input && [
        open.includes(input) ? [input.dtype, input.dims?.length] : formatType(input.type),
        open.indexOf(input),
        lists.indexOf(input),
        isShortList(input) && numbersOf(input),
      ],
  );
  const form = [node.op, node.opset, result !== undefined, operands, [...node.attributes]];
  return JSON.stringify(form, (_, each) => (typeof each === "bigint" ? `${each}` : each));
}

function check({ node, open, lists, result }: Subjects, sizes: readonly number[], limits: Limits): void {
  const rest = [...sizes];
  const known = new Map<GraphValue | undefined, GraphValue>();
  for (const input of open)
    known.set(input, inputValue(input.name, tensorType(input.dtype, rest.splice(0, input.dims?.length))));
  for (const input of lists) {
    const dims = input.dims as number[];
    known.set(
      input,
      weightValue(input.name, Constant.fromTensor(tensorOf(dtypeOf(input), dims, rest.splice(0, elementCount(dims))))),
    );
  }
  const inputs = node.inputs.map((input) => known.get(input) ?? input);
  const [{ dims }] = new Draft({ opset: node.opset, limits }).add({ ...node, inputs }).outputs;
  if (result !== undefined && isFixed(dims) && !sameDims(dims, rest))
    fail(
      "DimensionMismatch",
      `${describeNode(node)}: its lowered form does not take ${Array.from(known.values(), describeValue).join(" and ")}.`,
    );
}

export function withShapeRules(graph: Graph, limits: Limits): { graph: Graph; probes: Probe[] } {
  const all = graph.nodes.flatMap(subjectsOf);
  if (all.length === 0) return { graph, probes: [] };
  const forms = all.map(formOf);
  const sizesOf = (g: Composer, { open, lists, result }: Subjects): GraphValue => {
    const shapeOf = (value: GraphValue): GraphValue => g.op("Shape", [value]);
    const listed = lists.map((list) => g.reshape(g.cast(list, "int64"), [-1]));
    return g.concat([...open.map(shapeOf), ...listed, ...(result ? [shapeOf(result)] : [])], 0);
  };
  return {
    graph: withOutputs(graph, limits, (g) => all.map((subjects) => sizesOf(g, subjects))),
    probes: all.map((subjects, i) => ({
      name: `rule ${forms.indexOf(forms[i])}`,
      check: (sizes) => check(subjects, sizes, limits),
    })),
  };
}
