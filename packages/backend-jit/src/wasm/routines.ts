import { add, type Flag, type IrValue, int, less, type Routine, type Statement } from "@sardonyx/compiler/ir";
import { FunctionWriter, type ModuleContext } from "./function-writer.ts";
import { writeStore } from "./memory.ts";
import type { ModuleBuilder } from "./module.ts";
import { op } from "./opcodes.ts";
import { writeValue } from "./values.ts";

/** The type of a block that leaves nothing. */
const NO_RESULT = 0x40;

function writeIf(out: FunctionWriter, condition: Flag, then: () => void): void {
  out.value(condition);
  out.op(op.if, NO_RESULT);
  then();
  out.op(op.end);
}

/** `round` leaves on the stack whether there is to be another. */
function writeLoop(out: FunctionWriter, round: () => void): void {
  out.op(op.loop, NO_RESULT);
  round();
  out.op(op.branchIf, 0);
  out.op(op.end);
}

function writeCall(out: FunctionWriter, index: number, operands: readonly IrValue[]): void {
  for (const operand of operands) out.value(operand);
  out.op(op.call, index);
}

/** Turns routines into the functions of one module. */
export class RoutineWriter {
  readonly #module: ModuleBuilder;
  readonly #context: ModuleContext;
  readonly #indices = new Map<Routine, number>();
  #sharedRoutines = 0;

  constructor(module: ModuleBuilder, context: ModuleContext) {
    this.#module = module;
    this.#context = context;
  }

  /** Adds a routine and all that it calls, and gives its function's index. */
  add(routine: Routine): number {
    const index = this.#indices.get(routine) ?? this.#write(routine);
    this.#indices.set(routine, index);
    return index;
  }

  #write(routine: Routine): number {
    const out = new FunctionWriter(this.#context, routine, writeValue);
    this.#block(out, routine.body);
    if (routine.result !== undefined) out.value(routine.result);
    return this.#module.define(routine.parameterCount, routine.result !== undefined, out.finish());
  }

  #block(out: FunctionWriter, body: readonly Statement[]): void {
    for (const statement of body) this.#statement(out, statement);
  }

  #repeat(out: FunctionWriter, { count, body }: Statement & { kind: "repeat" }): void {
    out.value(count);
    const left = out.pop("int32");
    const loop = (): void =>
      writeLoop(out, () => {
        this.#block(out, body);
        out.value(add(left, int(-1)));
        out.op(op.localTee, left.id);
      });
    if (count.kind === "constant" && count.value > 0) loop();
    else writeIf(out, less(int(0), left), loop);
  }

  #statement(out: FunctionWriter, statement: Statement): void {
    switch (statement.kind) {
      case "let":
      case "set":
        out.value(statement.value);
        out.op(op.localSet, statement.name.id);
        break;
      case "store":
        writeStore(out, statement.value, statement);
        break;
      case "if":
        writeIf(out, statement.condition, () => {
          this.#block(out, statement.body);
          if (statement.otherwise.length > 0) out.op(op.else);
          this.#block(out, statement.otherwise);
        });
        break;
      case "repeat":
        this.#repeat(out, statement);
        break;
      case "while":
        writeIf(out, statement.condition, () =>
          writeLoop(out, () => {
            this.#block(out, statement.body);
            out.value(statement.condition);
          }),
        );
        break;
      case "call":
        writeCall(out, this.add(statement.routine), statement.operands);
        break;
      case "share": {
        const job = this.#module.export(`band${this.#sharedRoutines++}`, this.add(statement.routine));
        writeCall(out, this.#module.callback("share"), [int(job), statement.count, statement.ports, statement.round]);
        break;
      }
      case "host":
      case "mark":
        writeCall(out, this.#module.callback(statement.kind), [int(statement.step)]);
        break;
    }
  }
}
