import type { MatrixOperation } from "./matrix.ts";
import type { IrType, Stored } from "./types.ts";
import type { Access, Address, Flag, Int, IrValue, Name, Pointer } from "./values.ts";

export type ParameterType = "pointer" | "int32";

interface Loop {
  readonly body: readonly Statement[];
  /** The names from before the loop that its body sets. */
  readonly carried: ReadonlySet<Name>;
}

export type Statement =
  /** `let` gives a name its first value, and `set` a later one. */
  | { readonly kind: "let" | "set"; readonly name: Name; readonly value: IrValue }
  | ({ readonly kind: "store"; readonly value: IrValue } & Access)
  /** Asks for the cache line at an address, which may lie anywhere. */
  | { readonly kind: "prefetch"; readonly address: Address }
  | { readonly kind: "matrix"; readonly operation: MatrixOperation }
  | {
      readonly kind: "if";
      readonly condition: Flag;
      readonly body: readonly Statement[];
      readonly otherwise: readonly Statement[];
    }
  /** A count under 1 runs nothing. */
  | ({ readonly kind: "repeat"; readonly count: Int } & Loop)
  | ({ readonly kind: "while"; readonly condition: Flag } & Loop)
  | { readonly kind: "call"; readonly routine: Routine; readonly operands: readonly IrValue[] }
  /** Has threads call `routine(ports, round, thread, band)` for each of `count` bands, and waits for them. */
  | {
      readonly kind: "share";
      readonly routine: Routine;
      readonly count: Int;
      readonly ports: Pointer;
      readonly round: Int;
    }
  /** Has the host do the host step of this number. Regions of variable length may lie elsewhere afterwards. */
  | { readonly kind: "host"; readonly step: number }
  /** Tells the profiler that a step has run. */
  | { readonly kind: "mark"; readonly step: number };

/** A function of the kernel IR. */
export interface Routine {
  /** Says what it does, for a reader. */
  readonly label: string;
  /** Every name, by its id. The parameters come first. */
  readonly names: readonly Name[];
  readonly parameterCount: number;
  readonly body: readonly Statement[];
  readonly result: Int | undefined;
}

/** Collects a routine's statements, one at a time. */
export class RoutineBuilder {
  /** What the routine gives, computed after its last statement. */
  result: Int | undefined;
  readonly #names: Name[] = [];
  #body: Statement[] = [];
  readonly #prologue: Statement[] = [];
  readonly #openLoops: { readonly firstId: number; readonly carried: Set<Name> }[] = [];

  static build<const Types extends readonly ParameterType[]>(
    label: string,
    types: Types,
    write: (code: RoutineBuilder, parameters: { [I in keyof Types]: Name<Types[I]> }) => void,
  ): Routine {
    const code = new RoutineBuilder();
    const parameters = types.map((type) => code.#declare(type));
    write(code, parameters as { [I in keyof Types]: Name<Types[I]> });
    return {
      label,
      names: code.#names,
      parameterCount: types.length,
      body: [...code.#prologue, ...code.#body],
      result: code.result,
    };
  }

  /** Computes a value once, under a new name. */
  let<Type extends IrType>(value: IrValue<Type>): Name<Type> {
    const name = this.#declare(value.type);
    this.#body.push({ kind: "let", name, value });
    return name;
  }

  /** Like `let`, for a value that is the same all through the routine. It is computed before anything else. */
  letAtStart<Type extends IrType>(value: IrValue<Type>): Name<Type> {
    const name = this.#declare(value.type);
    this.#prologue.push({ kind: "let", name, value });
    return name;
  }

  set<Type extends IrType>(name: Name<Type>, value: IrValue<Type>): void {
    for (const { firstId, carried } of this.#openLoops) if (name.id < firstId) carried.add(name);
    this.#body.push({ kind: "set", name, value });
  }

  store(value: IrValue, address: Address, stored: Stored, stride = 0, count = 1): void {
    this.#body.push({ kind: "store", value, address, stored, stride, count });
  }

  prefetch(address: Address): void {
    this.#body.push({ kind: "prefetch", address });
  }

  matrix(operation: MatrixOperation): void {
    this.#body.push({ kind: "matrix", operation });
  }

  if(condition: Flag, then: () => void, otherwise?: () => void): void {
    const body = this.#block(then);
    this.#body.push({ kind: "if", condition, body, otherwise: otherwise ? this.#block(otherwise) : [] });
  }

  repeat(count: Int, body: () => void): void {
    const loop = this.#loop(body);
    this.#body.push({ kind: "repeat", count, ...loop });
  }

  /** `condition` is computed before each round. */
  while(condition: Flag, body: () => void): void {
    const loop = this.#loop(body);
    this.#body.push({ kind: "while", condition, ...loop });
  }

  call(routine: Routine, operands: readonly IrValue[]): void {
    this.#body.push({ kind: "call", routine, operands });
  }

  share(routine: Routine, count: Int, ports: Pointer, round: Int): void {
    this.#body.push({ kind: "share", routine, count, ports, round });
  }

  host(step: number): void {
    this.#body.push({ kind: "host", step });
  }

  mark(step: number): void {
    this.#body.push({ kind: "mark", step });
  }

  #declare<Type extends IrType>(type: Type): Name<Type> {
    const name: Name<Type> = { kind: "name", type, id: this.#names.length };
    this.#names.push(name);
    return name;
  }

  #block(write: () => void): Statement[] {
    const outer = this.#body;
    const body: Statement[] = [];
    this.#body = body;
    write();
    this.#body = outer;
    return body;
  }

  #loop(write: () => void): Loop {
    const carried = new Set<Name>();
    this.#openLoops.push({ firstId: this.#names.length, carried });
    const body = this.#block(write);
    this.#openLoops.pop();
    return { body, carried };
  }
}
