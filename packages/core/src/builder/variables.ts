import { fail, quote } from "../errors/index.ts";
import type { GraphValue } from "../graph/index.ts";
import type { Constant } from "../tensor/index.ts";
import { checkValue } from "./operands.ts";

export interface Variable {
  readonly input: GraphValue;
  /** What a read gives at this point of the program. The last one is the state for the next run. */
  current: GraphValue;
  /** Without one, the variable starts as zeros. */
  start: Constant | undefined;
  hasInitializer: boolean;
  isUsed: boolean;
}

/** A builder's variables. Each read and write is ordered by where it stands in the program. */
export class Variables implements Iterable<Variable> {
  readonly #byInput = new Map<GraphValue, Variable>();

  [Symbol.iterator](): Iterator<Variable> {
    return this.#byInput.values();
  }

  add(input: GraphValue, start?: Constant): Variable {
    const variable = { input, current: input, start, hasInitializer: false, isUsed: false };
    this.#byInput.set(input, variable);
    return variable;
  }

  get(handle: GraphValue): Variable {
    const { name } = checkValue(handle, "A variable");
    return this.#byInput.get(handle) ?? fail("VariableNotFound", `${quote(name)} is not a variable of this builder.`);
  }

  /** A variable's latest value. Any other value is itself. */
  read(value: GraphValue): GraphValue {
    const variable = this.#byInput.get(value);
    if (variable === undefined) return value;
    variable.isUsed = true;
    return variable.current;
  }
}
