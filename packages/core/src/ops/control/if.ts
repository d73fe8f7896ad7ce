import type { Fact } from "../../graph/index.ts";
import type { RuleContext } from "../definition.ts";
import { checkOneElement } from "../operand-checks.ts";
import { checkBodyOutputs, eitherType, faultOf } from "./body.ts";

export function branchFor(condition: number): string {
  return condition === 0 ? "else_branch" : "then_branch";
}

export function ifRule(node: RuleContext): readonly Fact[] {
  checkOneElement(node.input(0));
  const branches = [0, 1].map((condition) => {
    checkBodyOutputs(node, branchFor(condition), node.outputCount);
    return node.inferBody(branchFor(condition), []);
  });
  const condition = node.numbers(0)?.[0];
  if (condition !== undefined) {
    const taken = branches[Number(condition !== 0)];
    const fault = faultOf(taken);
    if (fault !== undefined) throw fault;
    return taken.outputs;
  }
  // A branch that always fails gives no outputs, so it has no say in their types.
  const [first = branches[0], second = first] = branches.filter((branch) => faultOf(branch) === undefined);
  return first.outputs.map(({ type }, i) => ({ type: eitherType(type, second.outputs[i].type, `its output ${i}`) }));
}
