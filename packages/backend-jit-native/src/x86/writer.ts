import type { Address, IrValue } from "@sardonyx/compiler/ir";
import {
  type Form,
  type Memory,
  memory,
  type Operand,
  type Physical,
  physical,
  type Virtual,
} from "../code/instructions.ts";
import type { Selector } from "../code/selector.ts";
import { evex, vex } from "./forms.ts";
import type { VectorName } from "./table.ts";

const integer = (number: number): Physical => physical("integer", number);

/** Division needs these two, so they are never allocated, and any sequence may use them in passing. */
export const RAX: Physical = integer(0);
export const RDX: Physical = integer(2);
export const STACK: Physical = integer(4);
/** C functions keep these two. */
export const IMAGE: Physical = integer(14);
export const HEAP: Physical = integer(15);
/** The one mask register in use. It never lasts past the sequence that sets it. */
export const K1: Physical = integer(1);

export interface X86Features {
  readonly hasAvx512: boolean;
  readonly hasVnni: boolean;
  /** Windows calls C functions in another way than the other systems do. */
  readonly isWindows: boolean;
}

/** AVX-512 reaches its upper sixteen registers only under EVEX, so there all vector instructions have that prefix. */
export function vectorForm(vectorBytes: number, name: VectorName, size: number = vectorBytes): Form {
  return (vectorBytes === 64 ? evex : vex)(name, size);
}

export const hasMasks = ({ vectorBytes }: Selector): boolean => vectorBytes === 64;

/** Adds an instruction on whole vectors, and gives its result. */
export function onVectors(out: Selector, name: VectorName, ...operands: Operand[]): Virtual {
  return out.compute("int32[]", vectorForm(out.vectorBytes, name), ...operands);
}

/** Likewise, on their first `size` bytes. */
export function onPart(out: Selector, size: number, name: VectorName, ...operands: Operand[]): Virtual {
  return out.compute("int32[]", vectorForm(out.vectorBytes, name, size), ...operands);
}

export function heapAt(out: Selector, address: Address): Memory {
  const { pointer, offset } = out.locate(address);
  return memory(HEAP, offset, pointer);
}

/** The bits of a constant that fit an instruction's four bytes. */
export function immediateOf(value: IrValue): number | undefined {
  if (value.kind !== "constant" || value.type.startsWith("float")) return undefined;
  const number = Number(value.value);
  return !value.type.includes("64") || (number | 0) === number ? number | 0 : undefined;
}
