import { fail, quote, suggestNames } from "../../errors/index.ts";
import { type Graph, type GraphValue, inputValue } from "../../graph/index.ts";
import { transformGraph } from "../../ops/index.ts";
import { checkDType, sameType, type TensorType, tensorType } from "../../tensor/index.ts";
import { checkDims } from "../../tensor/values/dims.ts";
import type { Pass } from "./pass.ts";
import { settingsOf } from "./settings.ts";

type Retype = (input: GraphValue, given: unknown, owner: string) => TensorType;

/** Infers every node, with the inputs that the attribute `source` lists given new types. */
function inferred(graph: Graph, source: string, retype: Retype): Graph {
  const inputs = new Map(graph.inputs.map((input) => [input.name, input]));
  const bindings = new Map<GraphValue, GraphValue>();
  for (const [name, given] of settingsOf(graph, source)) {
    const owner = `${quote(name)} in ${source}`;
    const input =
      inputs.get(name) ?? fail("VariableNotFound", `${owner} is not an input. ${suggestNames(name, inputs.keys())}`);
    const type = retype(input, given, owner);
    if (!sameType(type, input.type)) bindings.set(input, inputValue(name, type));
  }
  return transformGraph(graph, { bindings });
}

const PROPERTIES = { shape: "dims", dtype: "dtype" } as const;
type Finding = keyof typeof PROPERTIES;

function withFinding(graph: Graph, finding: Finding): Graph {
  const entries = Array.from(graph.valuesByName, ([name, value]) => [name, value[PROPERTIES[finding]]]);
  return graph.withFindings({ [finding]: Object.fromEntries(entries) });
}

function inference(name: string, finding: Finding, retype: Retype): Pass {
  const other = finding === "shape" ? "dtype" : "shape";
  return {
    name,
    provides: [finding],
    run(graph) {
      const result = inferred(graph, `${finding}_inputs`, retype);
      // New nodes have lost what the other pass found.
      const lostOther = result !== graph && graph.attributes.has(other);
      return withFinding(lostOther ? withFinding(result, other) : result, finding);
    },
  };
}

export const inferShape: Pass = /* @__PURE__ */ inference("InferShape", "shape", ({ dtype }, given, owner) =>
  tensorType(dtype, checkDims(given, owner)),
);

export const inferType: Pass = /* @__PURE__ */ inference("InferType", "dtype", ({ dims }, given, owner) =>
  tensorType(checkDType(given, owner), dims),
);
