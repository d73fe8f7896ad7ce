import {
  type Bytes,
  type Code,
  flatten,
  type I32,
  type Statement,
  typeCodes,
  unsigned,
  type WasmType,
} from "./code.ts";
import { i32, int } from "./instructions.ts";

export interface Local<Type extends WasmType> extends Code<Type> {
  readonly index: number;
}

const NO_RESULT = 0x40;
const END = 0x0b;

/** Writes one function's body, a statement at a time. Every parameter is an i32. */
export class FunctionBuilder {
  readonly parameters: readonly Local<"i32">[];
  result: WasmType | undefined;
  readonly #types: WasmType[] = [];
  readonly #body: number[] = [];

  constructor(parameterCount: number) {
    this.parameters = Array.from({ length: parameterCount }, () => this.#declare("i32"));
  }

  /** Computes a value once, into a new local. */
  let<Type extends WasmType>(value: Code<Type>): Local<Type> {
    const local = this.#declare(value.type);
    this.set(local, value);
    return local;
  }

  set<Type extends WasmType>(local: Local<Type>, value: Code<Type>): void {
    this.#write([value.bytes, 0x21, unsigned(local.index)]);
  }

  increase(local: Local<"i32">, amount: number): void {
    if (amount !== 0) this.set(local, i32.add(local, int(amount)));
  }

  do(statement: Statement): void {
    this.#write(statement.bytes);
  }

  /** Only as the last statement. */
  return(value: Code<WasmType>): void {
    this.result = value.type;
    this.#write(value.bytes);
  }

  drop(value: Code<WasmType>): void {
    this.#write([value.bytes, 0x1a]);
  }

  if(condition: I32, then: () => void, otherwise?: () => void): void {
    this.#write([condition.bytes, 0x04, NO_RESULT]);
    then();
    if (otherwise !== undefined) {
      this.#write(0x05);
      otherwise();
    }
    this.#write(END);
  }

  /** Runs `body`, and again for as long as what it returns is true. */
  doWhile(body: () => I32): void {
    this.#write([0x03, NO_RESULT]);
    this.#write([body().bytes, 0x0d, 0, END]);
  }

  /** `condition` is evaluated before each round. */
  while(condition: I32, body: () => void): void {
    this.if(condition, () =>
      this.doWhile(() => {
        body();
        return condition;
      }),
    );
  }

  /** `count` must be at least 1. */
  repeat(count: I32, body: () => void): void {
    const left = this.let(count);
    this.doWhile(() => {
      body();
      this.increase(left, -1);
      return left;
    });
  }

  /** The function's entry in the code section, without its length. */
  encode(): number[] {
    const locals = this.#types.slice(this.parameters.length).map((type) => [1, typeCodes[type]]);
    return flatten([unsigned(locals.length), locals], []).concat(this.#body, END);
  }

  #declare<Type extends WasmType>(type: Type): Local<Type> {
    const index = this.#types.push(type) - 1;
    return { type, index, bytes: [0x20, unsigned(index)] };
  }

  #write(bytes: Bytes): void {
    flatten(bytes, this.#body);
  }
}
