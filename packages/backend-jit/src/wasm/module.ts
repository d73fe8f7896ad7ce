import {
  type Bytes,
  type Code,
  type F64,
  flatten,
  type I32,
  type Statement,
  typeCodes,
  unsigned,
  type WasmType,
} from "./code.ts";
import { FunctionBuilder } from "./function.ts";
import { int } from "./instructions.ts";

/** What kernels may call where WebAssembly has no instruction: JavaScript's Math, and its `%` as `host.fmod`. */
export const mathImports = [
  "sin",
  "cos",
  "tan",
  "asin",
  "acos",
  "atan",
  "sinh",
  "cosh",
  "tanh",
  "asinh",
  "acosh",
  "atanh",
  "exp",
  "log",
  "pow",
  "fmod",
] as const;
export type MathImport = (typeof mathImports)[number];

export interface Callee {
  readonly index: number;
}

export const MOST_PAGES = 65536;

const list = (items: readonly Bytes[]): Bytes => [unsigned(items.length), items];
const name = (text: string): Bytes => list(Array.from(text, (character) => character.charCodeAt(0)));

function section(id: number, items: readonly Bytes[]): Bytes {
  const content = flatten(list(items), []);
  return [id, unsigned(content.length), content];
}

export function call({ index }: Callee, operands: readonly I32[]): Statement {
  return { type: "void", bytes: [operands.map(({ bytes }) => bytes), 0x10, unsigned(index)] };
}

export function callMath(importName: MathImport, operands: readonly F64[]): Code<"f64"> {
  return { type: "f64", bytes: [operands.map(({ bytes }) => bytes), 0x10, mathImports.indexOf(importName)] };
}

export const fmod = (a: number, b: number): number => a % b;

/** The functions by which a module may call its host back. */
export interface Callbacks {
  /** Called with a step's number after it has run, when profiling. */
  readonly mark?: ((step: number) => void) | undefined;
  /** Has threads call the export numbered `job` for each of `count` bands. */
  readonly share?: ((job: number, count: number, ports: number, round: number) => void) | undefined;
}

export function importsFor(memory: WebAssembly.Memory, callbacks: Callbacks = {}): WebAssembly.Imports {
  return { Math, host: { memory, fmod, ...callbacks } } as unknown as WebAssembly.Imports;
}

/** Collects functions into a module that imports `host.memory`, `Math` and the callbacks that are asked for. */
export class ModuleBuilder {
  readonly mark: Callee | undefined;
  readonly share: Callee | undefined;
  readonly #imports: Bytes[];
  readonly #types = new Map<string, { index: number; bytes: Bytes }>();
  readonly #functions: { type: number; body: number[] }[] = [];
  readonly #known = new Map<string, Callee>();
  readonly #exports: Bytes[] = [];
  readonly #data: Bytes[] = [];
  readonly #memory: Bytes;

  constructor({ sharedMemory, marks, shares }: { sharedMemory?: boolean; marks?: boolean; shares?: boolean } = {}) {
    this.#imports = mathImports.map((each) => [
      name(each === "fmod" ? "host" : "Math"),
      name(each),
      0,
      this.#type(each === "pow" || each === "fmod" ? ["f64", "f64"] : ["f64"], ["f64"]),
    ]);
    const callback = (field: string, parameterCount: number): Callee => ({
      index:
        this.#imports.push([name("host"), name(field), 0, this.#type(new Array(parameterCount).fill("i32"), [])]) - 1,
    });
    if (marks) this.mark = callback("mark", 1);
    if (shares) this.share = callback("share", 4);
    this.#memory = [name("host"), name("memory"), 2, sharedMemory ? [3, 0, unsigned(MOST_PAGES)] : [0, 0]];
  }

  /** Adds a function. Equal functions, as equal layers give, are one. */
  define(parameterCount: number, write: (fn: FunctionBuilder) => void): Callee {
    const fn = new FunctionBuilder(parameterCount);
    write(fn);
    const body = fn.encode();
    const key = `${parameterCount}:${body.join()}`;
    let callee = this.#known.get(key);
    if (callee === undefined) {
      callee = { index: this.#imports.length + this.#functions.length };
      this.#functions.push({
        type: this.#type(new Array(parameterCount).fill("i32"), fn.result ? [fn.result] : []),
        body,
      });
      this.#known.set(key, callee);
    }
    return callee;
  }

  /** Gives the export's number. */
  export(exportName: string, { index }: Callee): number {
    return this.#exports.push([name(exportName), 0, unsigned(index)]) - 1;
  }

  /** Has `bytes` written at `address` when the module is instantiated. */
  data(address: number, bytes: readonly number[]): void {
    this.#data.push([0, int(address).bytes, 0x0b, list(bytes)]);
  }

  encode(): Uint8Array<ArrayBuffer> {
    const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
    const sections = [
      section(
        1,
        Array.from(this.#types.values(), ({ bytes }) => bytes),
      ),
      section(2, [...this.#imports, this.#memory]),
      section(
        3,
        this.#functions.map(({ type }) => unsigned(type)),
      ),
      section(7, this.#exports),
      section(
        10,
        this.#functions.map(({ body }) => list(body)),
      ),
      section(11, this.#data),
    ];
    return new Uint8Array(flatten(sections, header));
  }

  #type(parameters: readonly WasmType[], results: readonly WasmType[]): number {
    const key = `${parameters}>${results}`;
    const codes = (types: readonly WasmType[]): Bytes => list(types.map((type) => typeCodes[type]));
    const type = this.#types.get(key) ?? { index: this.#types.size, bytes: [0x60, codes(parameters), codes(results)] };
    this.#types.set(key, type);
    return type.index;
  }
}
