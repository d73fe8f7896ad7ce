import { type Access, type Address, type IrType, type IrValue, isVector, type Stored } from "@sardonyx/compiler/ir";
import type { Memory, Virtual } from "../code/instructions.ts";
import { isFloatType, isUnsigned, past, type Selector, widthOf } from "../code/selector.ts";
import { masked, scalar } from "./forms.ts";
import { assemble, PART_BYTES, partOf } from "./lanes.ts";
import type { VectorName } from "./table.ts";
import { hasMasks, heapAt, K1, onPart, onVectors, RAX, vectorForm } from "./writer.ts";

// Each of these is by the logarithm of a width in bytes.
const BROADCASTS = ["vpbroadcastb", "vpbroadcastw", "vbroadcastss", "vpbroadcastq"] as const;
const FIRST_LOADS = ["vpbroadcastb", "vpbroadcastw", "vmovss", "vmovsd"] as const;
const INSERTS = ["vpinsrb", "vpinsrw", "vinsertps", "vpinsrq"] as const;
const EXTRACTS = ["vpextrb", "vpextrw", "vpextrd", "vpextrq"] as const;
const FIRST_STORES = [undefined, undefined, "vmovss.store", "vmovsd.store"] as const;
const SCALAR_STORES = ["mov.store8", "mov.store16", "mov.store", "mov.store"] as const;

const sizeOf = (stored: Stored): number => Math.log2(widthOf(stored));

const extensionOf = (stored: Stored): VectorName =>
  `vpmov${isUnsigned(stored) ? "z" : "s"}x${widthOf(stored) === 1 ? "b" : "w"}d`;

/** Makes 32-bit lanes of narrow ones. */
function extended(out: Selector, packed: Virtual, stored: Stored): Virtual {
  return widthOf(stored) < 4 ? onVectors(out, extensionOf(stored), packed) : packed;
}

export function loadScalar(out: Selector, type: IrType, address: Address, stored: Stored): Virtual {
  const [place, width] = [heapAt(out, address), widthOf(stored)];
  if (isFloatType(stored)) return onVectors(out, FIRST_LOADS[sizeOf(stored)], place);
  const narrow = `mov${isUnsigned(stored) ? "z" : "s"}x.${width === 1 ? 8 : 16}` as const;
  return out.compute(type, width < 4 ? scalar(narrow) : scalar("mov", width), place);
}

export function loadWhole(out: Selector, address: Address, stored: Stored): Virtual {
  return onVectors(out, widthOf(stored) < 4 ? extensionOf(stored) : "vmovups", heapAt(out, address));
}

export function broadcast(out: Selector, address: Address, stored: Stored): Virtual {
  return extended(out, onVectors(out, BROADCASTS[sizeOf(stored)], heapAt(out, address)), stored);
}

export function gather(out: Selector, addresses: readonly Address[], stored: Stored): Virtual {
  const size = sizeOf(stored);
  const packed = assemble(
    out,
    addresses,
    widthOf(stored),
    (address) => onPart(out, PART_BYTES, FIRST_LOADS[size], heapAt(out, address)),
    (part, address, place) =>
      onVectors(out, INSERTS[size], part, heapAt(out, address), size === 2 ? place << 4 : place),
  );
  return extended(out, packed, stored);
}

export function storeScalar(out: Selector, value: Virtual, place: Memory, width: number): void {
  const size = Math.log2(width);
  if (value.bank === "integer") out.emit(scalar(SCALAR_STORES[size], width), place, value);
  else out.emit(vectorForm(out.vectorBytes, FIRST_STORES[size] ?? "vmovss.store"), place, value);
}

/** The low `width` bytes of each lane, side by side. */
function narrowed(out: Selector, vector: Virtual, width: number): Virtual {
  if (hasMasks(out)) return onVectors(out, width === 1 ? "vpmovdb" : "vpmovdw", vector);
  const bytePicks = width === 1 ? [0x0c080400] : [0x05040100, 0x0d0c0908];
  const picks = out.pooled(`low ${width}`, "int32", (lane) => bytePicks[lane % width]);
  const order = out.pooled(`parts ${width}`, "int32", (lane) => (lane % width) + (Math.floor(lane / width) % 2) * 4);
  return onVectors(out, "vpermd", order, onVectors(out, "vpshufb", vector, picks));
}

/** Stores `bytes` of a vector, from the byte `start` on. Both are multiples of a power of two that is `bytes`. */
function storePiece(out: Selector, parts: Virtual[], start: number, bytes: number, place: Memory): void {
  const part = Math.floor(start / PART_BYTES);
  parts[part] ??= partOf(out, parts[0], part);
  const [size, index] = [Math.log2(bytes), (start % PART_BYTES) / bytes];
  const first = index === 0 ? FIRST_STORES[size] : undefined;
  if (bytes >= PART_BYTES) out.emit(vectorForm(out.vectorBytes, "vmovups.store", bytes), place, parts[part]);
  else if (first !== undefined) out.emit(vectorForm(out.vectorBytes, first), place, parts[part]);
  else out.emit(vectorForm(out.vectorBytes, EXTRACTS[size]), place, parts[part], index);
}

function storeMasked(out: Selector, vector: Virtual, place: Memory, width: number, count: number): void {
  out.emit(scalar("mov.constant"), RAX, 2 ** (width === 8 ? 2 * count : count) - 1);
  out.emit(scalar("kmovw"), K1, RAX);
  out.emit(masked(width === 1 ? "vpmovdb" : width === 2 ? "vpmovdw" : "vmovups.store", out.vectorBytes), place, vector);
}

export function store(out: Selector, value: IrValue, { address, stored, stride, count }: Access): void {
  const [source, width] = [out.value(value), widthOf(stored)];
  const isDense = stride === width;
  if (!isVector(value.type)) storeScalar(out, source, heapAt(out, address), width);
  else if (isDense && hasMasks(out) && !Number.isInteger(Math.log2(count)))
    storeMasked(out, source, heapAt(out, address), width, count);
  else {
    const parts = [width < 4 ? narrowed(out, source, width) : source];
    for (let lane = 0; lane < count; ) {
      const together = isDense ? 2 ** Math.floor(Math.log2(count - lane)) : 1;
      storePiece(out, parts, lane * width, together * width, heapAt(out, past(address, lane * stride)));
      lane += together;
    }
  }
}
