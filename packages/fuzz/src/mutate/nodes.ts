import type { Random } from "@sardonyx/conformance";
import { tensorOf } from "@sardonyx/core/kit";
import { allOperators, attributeFields, latestOpsets, operatorNamed } from "@sardonyx/core/tooling";
import { extremeFloat, extremeInteger, extremeText, hostileTexts } from "./extremes.ts";
import { all, changeList, type Message, type Mutation, ofOne, type Subject } from "./subject.ts";
import { protoOf } from "./tensors.ts";

const GRAPH_CODE = attributeFields.indexOf("graph") + 1;

function changeAttribute(attribute: Message<"Attribute">, random: Random): boolean {
  const text = (): Uint8Array => new TextEncoder().encode(extremeText(random));
  const type = attributeFields[(attribute.code ?? 0) - 1];
  if (type === "int") attribute.int = extremeInteger(random);
  else if (type === "float") attribute.float = extremeFloat(random);
  else if (type === "string") attribute.string = text();
  else if (type === "ints") attribute.ints = changeList(random, attribute.ints ?? [], () => extremeInteger(random));
  else if (type === "floats") attribute.floats = changeList(random, attribute.floats ?? [], () => extremeFloat(random));
  else if (type === "strings") attribute.strings = changeList(random, attribute.strings ?? [], text);
  else return false;
  return true;
}

/** States an attribute that the operator has and the node leaves out. */
function addAttribute(node: Message<"Node">, { random }: Subject): boolean {
  const signatures = operatorNamed({ op: node.op ?? "", domain: node.domain })?.signatures ?? [];
  const absent = signatures
    .flatMap(({ attributes }) => [...attributes])
    .filter(([name]) => !node.attributes?.some((each) => each.name === name));
  if (absent.length === 0) return false;
  const [name, { type }] = random.pick(absent);
  const ints = type === "ints" ? new Array<number>(random.pick([1, 2, 2, 4])).fill(1) : undefined;
  const attribute = { name, code: attributeFields.indexOf(type) + 1, ints };
  node.attributes = [...(node.attributes ?? []), attribute];
  return changeAttribute(attribute, random);
}

function valueNames(subject: Subject): string[] {
  const given = [...all(subject, "ValueInfo"), ...all(subject, "Tensor")].map(({ name = "" }) => name);
  return ["", ...given, ...all(subject, "Node").flatMap(({ outputs = [] }) => outputs)];
}

function rewire(node: Message<"Node">, subject: Subject): void {
  const names = valueNames(subject);
  node.inputs = changeList(subject.random, node.inputs ?? [], () => subject.random.pick(names));
}

function changeOutputs(node: Message<"Node">, { model: { graph }, random }: Subject): void {
  const added = random.pick(["", "added"]);
  const old = node.outputs ?? [];
  node.outputs = random.chance() ? [...old, added] : changeList(random, old, () => added);
  if (graph === undefined) return;
  const kept = graph.outputs?.filter(({ name = "" }) => !old.includes(name)) ?? [];
  graph.outputs = [...kept, ...node.outputs.filter((name) => name !== "").map((name) => ({ name }))];
}

function swapOperator(node: Message<"Node">, { random }: Subject): void {
  const count = node.inputs?.length ?? 0;
  const alike = allOperators().filter(({ signatures }) => signatures.some(({ inputs }) => inputs.length === count));
  const { name, domain } = random.pick(alike.length > 0 ? alike : allOperators());
  Object.assign(node, { op: name, domain });
}

/** Gives a value, and perhaps its node and a dimension, a hostile name throughout. */
function rename(subject: Subject): undefined {
  const { random, feeds } = subject;
  const [old, text] = [random.pick(valueNames(subject)), random.pick(hostileTexts)];
  const renamed = (name: string): string => (name === old && old !== "" ? text : name);
  for (const named of [...all(subject, "ValueInfo"), ...all(subject, "Tensor")]) named.name = renamed(named.name ?? "");
  for (const dimension of all(subject, "Dimension")) dimension.name &&= text;
  for (const node of all(subject, "Node")) {
    Object.assign(node, { name: text, inputs: node.inputs?.map(renamed), outputs: node.outputs?.map(renamed) });
  }
  feeds.set(text, feeds.get(old) ?? null);
}

/** Moves the main graph's nodes into a function. */
function wrapInFunction({ model }: Subject): boolean {
  const { graph, opsets } = model;
  if (graph === undefined) return false;
  const inputs = [...(graph.inputs ?? []), ...(graph.initializers ?? [])].map(({ name = "" }) => name);
  const outputs = graph.outputs?.map(({ name = "" }) => name);
  model.functions ??= [];
  const name = `wrapper${model.functions.length}`;
  model.functions.push({ name, domain: "local", inputs, outputs, nodes: graph.nodes, opsets: structuredClone(opsets) });
  graph.nodes = [{ op: name, domain: "local", inputs: [...inputs], outputs: outputs?.slice() }];
  return true;
}

/** Moves the main graph's nodes into both branches of an If, or into a Loop that stacks their results. */
function wrapInControl({ model: { graph }, feeds, random }: Subject): boolean {
  if (graph === undefined) return false;
  const { nodes, outputs = [] } = graph;
  const control = `control${graph.inputs?.length}.${graph.initializers?.length}`;
  const body = (name: string, counters: string[]): Message<"Attribute"> => {
    const inputs = counters.map((each) => ({ name: each }));
    return {
      name,
      code: GRAPH_CODE,
      graph: structuredClone({ nodes, inputs, outputs: [...inputs.slice(1), ...outputs] }),
    };
  };
  const results = outputs.map(({ name }) => `${name}.outer`);
  graph.outputs = results.map((name) => ({ name }));
  if (random.chance()) {
    const attributes = [body("then_branch", []), body("else_branch", [])];
    graph.inputs = [...(graph.inputs ?? []), { name: control, type: { tensor: { dtype: 9, shape: {} } } }];
    feeds.set(control, tensorOf("bool", [], [random.int(0, 1)]));
    graph.nodes = [{ op: "If", inputs: [control], outputs: results, attributes }];
  } else {
    graph.initializers = [...(graph.initializers ?? []), protoOf(control, tensorOf("int64", [], [random.int(0, 3)]))];
    graph.nodes = [
      { op: "Loop", inputs: [control, ""], outputs: results, attributes: [body("body", ["trip", "goes"])] },
    ];
  }
  return true;
}

function changeOpset(opset: Message<"Opset">, { random }: Subject): void {
  opset.version = random.int(1, (latestOpsets.get(opset.domain ?? "") ?? 1) + 1);
}

/** Changes of attributes, wiring and nesting that leave the file well formed, each with how often it comes. */
export const nodeMutations: readonly (readonly [Mutation, number])[] = [
  [ofOne("Attribute", (attribute, { random }) => changeAttribute(attribute, random)), 16],
  [ofOne("Node", addAttribute), 12],
  [ofOne("Node", rewire), 5],
  [ofOne("Node", changeOutputs), 3],
  [ofOne("Node", swapOperator), 3],
  [ofOne("Opset", changeOpset), 5],
  [rename, 3],
  [wrapInFunction, 1],
  [wrapInControl, 3],
];
