import { fail } from "../errors/index.ts";
import { describeNode, Graph, type GraphValue, inputValue, type Node, neededNodes } from "../graph/index.ts";
import { tensorType, type ValueType } from "../tensor/index.ts";
import { checkKeys, describeGiven } from "../tensor/values/given.ts";
import type { Operand } from "./operands.ts";
import type { Workspace } from "./workspace.ts";

export interface LoopStart {
  /** The most trips. */
  readonly count?: Operand | undefined;
  /** Whether to make the first trip. By default, true. */
  readonly condition?: Operand | undefined;
  /** What the first trip is given. */
  readonly carried?: readonly Operand[] | undefined;
  readonly name?: string | undefined;
}

export interface LoopStep {
  /** Whether to make another trip. By default, true. */
  readonly condition?: Operand | undefined;
  /** What the next trip is given. */
  readonly carried?: readonly Operand[] | undefined;
  /** Values that are stacked along a new first axis, one from each trip. */
  readonly scanned?: readonly Operand[] | undefined;
}

export interface LoopResult {
  readonly carried: GraphValue[];
  readonly scanned: GraphValue[];
}

export type LoopBody = (trip: GraphValue, ...carried: GraphValue[]) => LoopStep;
export type Body = (...inputs: GraphValue[]) => Operand | readonly Operand[];

/** The node that owns the body waits for the enclosing dependencies, so its nodes need not. */
export function subgraph(space: Workspace, types: readonly ValueType[], body: Body): Graph {
  if (typeof body !== "function") fail("StdError", `A body must be a callback, but is ${describeGiven(body)}.`);
  const { recorder } = space;
  const nodes: Node[] = [];
  const inputs = types.map((type) => inputValue(recorder.names.take(recorder.propose(undefined, "Argument")), type));
  const returned = recorder.within({ nodes, pureNodes: new Map(), dependencies: [] }, () => body(...inputs));
  const results: readonly Operand[] = Array.isArray(returned) ? returned : [returned];
  const outputs = results.map((result, i) => space.value(result, undefined, `The output ${i} of a body`));
  const own = new Set(nodes);
  const waiting = nodes.find(({ controlDependencies }) => controlDependencies.some((earlier) => !own.has(earlier)));
  if (waiting !== undefined)
    fail(
      "InvalidGraph",
      `${describeNode(waiting)} waits for a node outside its body. Make the whole branch or loop wait.`,
    );
  return new Graph({ inputs, outputs, nodes: neededNodes(nodes, outputs) });
}

/** Gives a list if the first branch does, and else one value. */
export function branch(
  space: Workspace,
  condition: Operand,
  [whenTrue, whenFalse]: readonly [Body, Body],
  name: string | undefined,
): GraphValue | GraphValue[] {
  let isList = false;
  const noteForm: Body = () => {
    const result = whenTrue();
    isList = Array.isArray(result);
    return result;
  };
  const then_branch = subgraph(space, [], typeof whenTrue === "function" ? noteForm : whenTrue);
  const attributes = { then_branch, else_branch: subgraph(space, [], whenFalse) };
  const { outputs } = space.node("If", [condition], attributes, { name, outputs: then_branch.outputs.length });
  return isList ? [...outputs] : outputs[0];
}

function checkLoopPart(part: LoopStep, keys: readonly string[], role: string): void {
  if (describeGiven(part) !== "an object")
    fail("StdError", `${role} must be an object of ${keys.join(", ")}, but is ${describeGiven(part)}.`);
  checkKeys(part, keys, `${role} has no field`);
  if (![part.carried, part.scanned].every((list) => list === undefined || Array.isArray(list)))
    fail("StdError", `${role} must give its values in a list.`);
}

export function loop(space: Workspace, start: LoopStart, step: LoopBody): LoopResult {
  checkLoopPart(start, ["count", "condition", "carried", "name"], "A loop's start");
  if (typeof step !== "function") fail("StdError", `A body must be a callback, but is ${describeGiven(step)}.`);
  const initial = (start.carried ?? []).map((operand) => space.value(operand));
  const types = [tensorType("int64", []), tensorType("bool", []), ...initial.map(({ type }) => type)];
  const body = subgraph(space, types, (trip, running, ...current) => {
    const result = step(trip, ...current);
    checkLoopPart(result, ["condition", "carried", "scanned"], "A loop's step");
    const { condition, carried = [], scanned = [] } = result;
    if (carried.length !== initial.length)
      fail(
        "InvalidGraph",
        `A loop starts with ${initial.length} carried values, but its step gives ${carried.length}.`,
      );
    if (condition === undefined && start.count === undefined)
      fail("InvalidGraph", "A loop would never end: give it a count, or return a condition from its step.");
    return [condition ?? running, ...carried.map((next, i) => space.value(next, initial[i].dtype)), ...scanned];
  });
  const { outputs } = space.node(
    "Loop",
    [start.count, start.condition ?? true, ...initial],
    { body },
    { name: start.name },
  );
  return { carried: outputs.slice(0, initial.length), scanned: outputs.slice(initial.length) };
}
