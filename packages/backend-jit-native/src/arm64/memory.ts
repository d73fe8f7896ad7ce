import { type Access, type Address, type IrType, type IrValue, isVector, type Stored } from "@sardonyx/compiler/ir";
import { type Form, type Memory, memory, type Register, type Virtual } from "../code/instructions.ts";
import { isFloatType, isUnsigned, past, type Selector, widthOf } from "../code/selector.ts";
import { fitsScaled, fitsShort, form } from "./forms.ts";
import { HEAP } from "./registers.ts";
import { LOW_RANGE, plus } from "./scalars.ts";
import type { AccessName } from "./table.ts";

type Width = 1 | 2 | 4 | 8;

/** No address has both an index and an offset, so a pointer is added to the heap's once for all its accesses. */
function accessTo(out: Selector, name: AccessName, bytes: number, address: Address): [Form, Memory] {
  const { pointer, offset } = out.locate(address);
  const sources = pointer === undefined ? [] : [pointer];
  const start: Register = pointer
    ? out.remember("heap", sources, () => out.compute("int64", form("addWord"), HEAP, pointer))
    : HEAP;
  if (fitsScaled(offset, bytes)) return [form(name), memory(start, offset)];
  if (fitsShort(offset)) return [form(`${name}.short`), memory(start, offset)];
  const step = offset % bytes === 0 ? LOW_RANGE : 256;
  const far = Math.floor(offset / step) * step;
  const near = out.remember(`heap ${far}`, sources, () => plus(out, "int64", start, far));
  return [form(step === LOW_RANGE ? name : `${name}.short`), memory(near, offset - far)];
}

function loadBytes(out: Selector, bytes: number, address: Address): Virtual {
  return out.compute("int32[]", ...accessTo(out, `load.vector${bytes as Width}`, bytes, address));
}

function storeBytes(out: Selector, value: Virtual, bytes: number, address: Address): void {
  const [storing, place] = accessTo(out, `store.${value.bank}${bytes as Width}`, bytes, address);
  out.emit(storing, value, place);
}

export function prefetch(out: Selector, address: Address): void {
  out.emit(...accessTo(out, "prefetch", 8, address));
}

/** Makes 32-bit lanes of narrow ones. */
function extended(out: Selector, packed: Virtual, stored: Stored): Virtual {
  const sign = isUnsigned(stored) ? "u" : "s";
  return ([1, 2] as const)
    .filter((width) => width >= widthOf(stored))
    .reduce((lanes, width) => out.compute("int32[]", form(`${sign}xtl.${width}`), lanes), packed);
}

export function loadScalar(out: Selector, type: IrType, address: Address, stored: Stored): Virtual {
  const width = widthOf(stored);
  if (isFloatType(stored)) return loadBytes(out, width, address);
  const name = width < 4 ? (`load.${stored}` as AccessName) : (`load.integer${width as 4}` as const);
  return out.compute(type, ...accessTo(out, name, width, address));
}

export function loadWhole(out: Selector, address: Address, stored: Stored): Virtual {
  return extended(out, loadBytes(out, Math.min(4 * widthOf(stored), 16), address), stored);
}

/** For a vector that has one word in every lane, the register that has it in the first. A product needs no more. */
export const firstLanesOf: WeakMap<Virtual, Virtual> = new WeakMap();

export function broadcast(out: Selector, address: Address, stored: Stored): Virtual {
  const width = widthOf(stored) as Width;
  const first = loadBytes(out, width, address);
  const all = out.compute("int32[]", form(`dup.${width}`), first, 0);
  if (width === 4) firstLanesOf.set(all, first);
  return extended(out, all, stored);
}

export function gather(out: Selector, [first, ...rest]: readonly Address[], stored: Stored): Virtual {
  const width = widthOf(stored) as Width;
  const packed = rest.reduce(
    (partial, address, i) => out.update(form(`ins.${width}`), partial, i + 1, loadBytes(out, width, address)),
    loadBytes(out, width, first),
  );
  return extended(out, packed, stored);
}

export function store(out: Selector, value: IrValue, { address, stored, stride, count }: Access): void {
  const [source, width] = [out.value(value), widthOf(stored)];
  if (!isVector(value.type)) {
    storeBytes(out, source, width, address);
    return;
  }
  const packed = ([2, 1] as const)
    .filter((each) => each >= width)
    .reduce((lanes, each) => out.compute("int32[]", form(`xtn.${each}`), lanes), source);
  for (let lane = 0; lane < count; ) {
    const together = stride === width ? 2 ** Math.floor(Math.log2(count - lane)) : 1;
    const bytes = (together * width) as Width;
    const piece = lane === 0 ? packed : out.compute("int32[]", form(`dup.${bytes}`), packed, lane / together);
    storeBytes(out, piece, bytes, past(address, lane * stride));
    lane += together;
  }
}
