import { fail, quote } from "../errors/index.ts";
import type { GraphValue } from "../graph/index.ts";
import { elementCount, formatType, isFixed, tensorType } from "../tensor/index.ts";
import { checkFits, type Operand } from "./operands.ts";
import type { Variable } from "./variables.ts";
import type { Workspace } from "./workspace.ts";

/** A body may run any number of times, but a variable takes one value from each run. */
export function checkOutsideBodies({ recorder }: Workspace, action: string): void {
  if (recorder.context.nodes === recorder.nodes) return;
  fail("InvalidGraph", `${action} cannot stand in a branch or a loop. Return the value, and assign it outside.`);
}

/** The value as the variable can hold it. One number fills the whole variable. */
function fitted(space: Workspace, { input }: Variable, operand: Operand): GraphValue {
  const { name, dtype, dims, type } = input;
  const role = `The variable ${quote(name)}`;
  const fills = typeof operand !== "object" && isFixed(dims);
  const full = fills ? { dims, data: new Array(elementCount(dims)).fill(operand) } : operand;
  return checkFits(space.value(full, dtype, role), type, role);
}

export function assign(space: Workspace, handle: GraphValue, operand: Operand): GraphValue {
  checkOutsideBodies(space, "An assignment");
  const variable = space.variables.get(handle);
  const value = fitted(space, variable, operand);
  // A variable's input stands for its latest value, so its earlier one needs a node. So does waiting for others.
  const needsNode = value.producer === undefined || space.recorder.context.dependencies.length > 0;
  variable.current = needsNode ? space.op("Identity", [value]) : value;
  variable.isUsed = true;
  return variable.current;
}

/** A start that only a run can compute is chosen by a second, hidden variable, which is false until a run has ended. */
function startFromRun(space: Workspace, variable: Variable, value: GraphValue): void {
  const { name, type, dims } = variable.input;
  if (variable.isUsed)
    fail("InvalidGraph", `The variable ${quote(name)} is already in use. A computed initializer must come first.`);
  if (!isFixed(dims))
    fail("DimensionMismatch", `The variable ${quote(name)} is ${formatType(type)}, so its start must be a constant.`);
  const { recorder } = space;
  const started = recorder.input(recorder.names.like(`${name}_started`), tensorType("bool", []));
  space.variables.add(started);
  variable.current = space.op("Where", [started, variable.input, value]);
  assign(space, started, true);
}

export function initialize(space: Workspace, handle: GraphValue, operand: Operand): GraphValue {
  checkOutsideBodies(space, "An initializer");
  const variable = space.variables.get(handle);
  if (variable.hasInitializer)
    fail("SameNamedVariableAlreadyExist", `The variable ${quote(handle.name)} already has an initializer.`);
  const value = fitted(space, variable, operand);
  if (value.constant === undefined) startFromRun(space, variable, value);
  variable.start = value.constant;
  variable.hasInitializer = true;
  return value;
}
