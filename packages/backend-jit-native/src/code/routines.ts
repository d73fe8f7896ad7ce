import { type Int, type IrValue, int, less, type Name, type Routine, type Statement } from "@sardonyx/compiler/ir";
import { fail, range } from "@sardonyx/core/kit";
import { allocate } from "./allocate.ts";
import { FRAME_ALIGNMENT, GATE_OPERANDS, type Selection, SLOT_BYTES } from "./architecture.ts";
import { type Label, type Line, label, memory, type Virtual } from "./instructions.ts";
import { type ImageContext, Selector } from "./selector.ts";

/** Why code calls the host. A call's first operand is this, plus the number of a step or a job times their count. */
export const HOST_CALLS = ["host", "mark", "share"] as const;

/** Within reach of any load, and small beside any stack. */
const MOST_FRAME_BYTES = 16320;

export interface Callee {
  readonly start: Label;
  /** Whether it, or a routine that it calls, calls the host, which may then end the run. */
  readonly callsHost: boolean;
}

/** The other routines of an image. */
export interface Linker {
  calleeFor(routine: Routine): Callee;
  /** The number by which the host knows a routine that threads share. */
  jobFor(routine: Routine): number;
}

function namesSetIn(body: readonly Statement[], names: Set<Name> = new Set()): Set<Name> {
  for (const statement of body) {
    if (statement.kind === "set") names.add(statement.name);
    if ("body" in statement) namesSetIn(statement.body, names);
    if (statement.kind === "if") namesSetIn(statement.otherwise, names);
  }
  return names;
}

class StatementWriter {
  readonly out: Selector;
  readonly exit: Label = label("exit");
  callsHost = false;
  readonly #selection: Selection;
  readonly #linker: Linker;
  readonly #changingNames: ReadonlySet<Name>;
  readonly #changingRegisters = new Set<Virtual>();

  constructor(context: ImageContext, linker: Linker, { body }: Routine) {
    this.out = new Selector(context);
    this.#selection = context.architecture.selection;
    this.#linker = linker;
    this.#changingNames = namesSetIn(body);
  }

  bind(name: Name, register: Virtual): void {
    this.out.bind(name, register);
    if (this.#changingNames.has(name)) this.#changingRegisters.add(register);
  }

  block(body: readonly Statement[]): void {
    for (const statement of body) this.#statement(statement);
  }

  /** A name that never changes is just another for the register that has its value. */
  #let(name: Name, value: IrValue): void {
    const { out } = this;
    if (this.#changingNames.has(name)) this.bind(name, out.variable(value));
    else {
      const register = out.value(value);
      this.bind(name, this.#changingRegisters.has(register) ? out.copy(register) : register);
    }
  }

  #repeat(count: Int, body: readonly Statement[]): void {
    const { out } = this;
    const left = out.variable(count);
    const loop = (): void =>
      out.loop(() => {
        this.block(body);
        return this.#selection.countDown(out, left);
      });
    if (count.kind === "constant" && count.value > 0) loop();
    else out.branch(this.#selection.test(out, less(int(0), out.named("int32", left))), loop);
  }

  #call(routine: Routine, operands: readonly IrValue[]): void {
    const { start, callsHost } = this.#linker.calleeFor(routine);
    this.out.pass(operands);
    this.out.clobber();
    this.#selection.call(this.out, start);
    if (callsHost) this.#leaveIfEnded();
  }

  #callHost(reason: (typeof HOST_CALLS)[number], number: number, operands: readonly IrValue[] = []): void {
    const { out } = this;
    const all = [int(number * HOST_CALLS.length + HOST_CALLS.indexOf(reason)), ...operands];
    const slots = out.pass(range(GATE_OPERANDS).map((i) => all[i] ?? int(0)));
    out.clobber();
    this.#selection.callHost(out, out.entryOf("host"), slots);
    this.#leaveIfEnded();
  }

  #leaveIfEnded(): void {
    this.callsHost = true;
    this.#selection.leaveIfEnded(this.out, this.exit);
  }

  #statement(statement: Statement): void {
    const { out } = this;
    const selection = this.#selection;
    switch (statement.kind) {
      case "let":
        this.#let(statement.name, statement.value);
        break;
      case "set":
        out.assign(out.value(statement.name), statement.value);
        break;
      case "store":
        selection.store(out, statement.value, statement);
        break;
      case "prefetch":
        selection.prefetch(out, statement.address);
        break;
      case "matrix":
        out.matrixUnit.operate(out, statement.operation);
        break;
      case "if":
        out.branch(
          selection.test(out, statement.condition),
          () => this.block(statement.body),
          () => this.block(statement.otherwise),
        );
        break;
      case "repeat":
        this.#repeat(statement.count, statement.body);
        break;
      case "while":
        out.branch(selection.test(out, statement.condition), () =>
          out.loop(() => {
            this.block(statement.body);
            return selection.test(out, statement.condition);
          }),
        );
        break;
      case "call":
        this.#call(statement.routine, statement.operands);
        break;
      case "share": {
        const { routine, count, ports, round } = statement;
        this.#callHost("share", this.#linker.jobFor(routine), [count, ports, round]);
        break;
      }
      case "host":
      case "mark":
        this.#callHost(statement.kind, statement.step);
        break;
    }
  }
}

/** The machine code of one routine. */
export function writeRoutine(
  context: ImageContext,
  linker: Linker,
  routine: Routine,
): { lines: Line[]; callsHost: boolean } {
  const { architecture } = context;
  const writer = new StatementWriter(context, linker, routine);
  const { out } = writer;
  const homes = range(routine.parameterCount).map((i) => memory(architecture.stackPointer, i * SLOT_BYTES));
  for (const [i, home] of homes.entries()) writer.bind(routine.names[i], out.fresh(routine.names[i].type, home));
  const items = out.block(() => {
    writer.block(routine.body);
    if (routine.result !== undefined) architecture.selection.giveResult(out, out.value(routine.result));
  });
  const allocated = allocate(architecture, items, out.outgoingBytes);
  const frameBytes = Math.ceil((allocated.frameBytes + SLOT_BYTES) / FRAME_ALIGNMENT) * FRAME_ALIGNMENT;
  if (frameBytes + homes.length * SLOT_BYTES > MOST_FRAME_BYTES)
    fail("UnsupportedOperator", `jit-native cannot hold the ${frameBytes} bytes that one kernel keeps at hand.`);
  for (const home of homes) home.offset += frameBytes;
  return {
    lines: [...architecture.enter(frameBytes), ...allocated.lines, writer.exit, ...architecture.leave(frameBytes)],
    callsHost: writer.callsHost,
  };
}
