import type { IrType, LibraryFunction } from "@sardonyx/compiler/ir";
import { type Callbacks, MOST_PAGES } from "@sardonyx/host";
import { type Bytes, flatten, pushSigned, unsigned } from "./bytes.ts";
import { op, typeCodeOf } from "./opcodes.ts";

/** The first imports of every module: JavaScript's Math, and its `%` as `host.fmod`. */
export const LIBRARY: readonly LibraryFunction[] = [
  ...(["sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh"] as const),
  ...(["exp", "log", "pow", "fmod"] as const),
];

const CALLBACK_PARAMETERS: Readonly<Record<keyof Callbacks, number>> = { host: 1, mark: 1, share: 4 };
const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const sectionIds = { types: 1, imports: 2, functions: 3, exports: 7, code: 10, data: 11 };
const [FUNCTION, MEMORY] = [0, 2];

const list = (items: readonly Bytes[]): Bytes => [unsigned(items.length), items];
const name = (text: string): Bytes => list(Array.from(text, (character) => character.charCodeAt(0)));
const words = (count: number): IrType[] => new Array(count).fill("int32");

function section(id: number, items: readonly Bytes[]): Bytes {
  const content = flatten(list(items), []);
  return [id, unsigned(content.length), content];
}

export interface ModuleImports {
  readonly sharedMemory: boolean;
  readonly callbacks: readonly (keyof Callbacks)[];
}

/** Collects functions into a module that imports the library, the callbacks that are asked for, and `host.memory`. */
export class ModuleBuilder {
  readonly #callbacks: ModuleImports["callbacks"];
  readonly #imports: Bytes[];
  readonly #memory: Bytes;
  readonly #types = new Map<string, { index: number; bytes: Bytes }>();
  readonly #functions: { type: number; body: number[] }[] = [];
  readonly #known = new Map<string, number>();
  readonly #exports: Bytes[] = [];
  readonly #data: Bytes[] = [];

  constructor({ sharedMemory, callbacks }: ModuleImports) {
    this.#callbacks = callbacks;
    const fromLibrary = (each: LibraryFunction): Bytes => [
      [name(each === "fmod" ? "host" : "Math"), name(each), FUNCTION],
      this.#type(each === "pow" || each === "fmod" ? ["float64", "float64"] : ["float64"], ["float64"]),
    ];
    this.#imports = [
      ...LIBRARY.map(fromLibrary),
      ...callbacks.map((each) => [
        name("host"),
        name(each),
        FUNCTION,
        this.#type(words(CALLBACK_PARAMETERS[each]), []),
      ]),
    ];
    this.#memory = [name("host"), name("memory"), MEMORY, sharedMemory ? [3, 0, unsigned(MOST_PAGES)] : [0, 0]];
  }

  callback(which: keyof Callbacks): number {
    return LIBRARY.length + this.#callbacks.indexOf(which);
  }

  /** Adds a function whose parameters and result are words, and gives its index. Equal ones, as equal layers give, are one. */
  define(parameterCount: number, hasResult: boolean, body: number[]): number {
    const key = `${parameterCount}:${body.join()}`;
    let index = this.#known.get(key);
    if (index === undefined) {
      index = this.#imports.length + this.#functions.length;
      this.#functions.push({ type: this.#type(words(parameterCount), words(Number(hasResult))), body });
      this.#known.set(key, index);
    }
    return index;
  }

  /** Gives the export's number. */
  export(exportName: string, index: number): number {
    return this.#exports.push([name(exportName), FUNCTION, unsigned(index)]) - 1;
  }

  /** Has `bytes` written at `address` when the module is instantiated. */
  data(address: number, bytes: readonly number[]): void {
    this.#data.push([0, pushSigned([op.i32Const], address | 0), op.end, list(bytes)]);
  }

  encode(): Uint8Array<ArrayBuffer> {
    const types = Array.from(this.#types.values(), ({ bytes }) => bytes);
    const signatures = this.#functions.map(({ type }) => unsigned(type));
    const bodies = this.#functions.map(({ body }) => list(body));
    const sections = [
      section(sectionIds.types, types),
      section(sectionIds.imports, [...this.#imports, this.#memory]),
      section(sectionIds.functions, signatures),
      section(sectionIds.exports, this.#exports),
      section(sectionIds.code, bodies),
      section(sectionIds.data, this.#data),
    ];
    return new Uint8Array(flatten(sections, [...HEADER]));
  }

  #type(parameters: readonly IrType[], results: readonly IrType[]): number {
    const key = `${parameters}>${results}`;
    const codes = (types: readonly IrType[]): Bytes => list(types.map(typeCodeOf));
    const type = this.#types.get(key) ?? { index: this.#types.size, bytes: [0x60, codes(parameters), codes(results)] };
    this.#types.set(key, type);
    return type.index;
  }
}
