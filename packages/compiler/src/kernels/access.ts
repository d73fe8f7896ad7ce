import { type DType, dtypeInfo, range } from "@sardonyx/core/kit";
import { laneOf } from "../ir/index.ts";
import { advance, mul } from "../ir/primitives.ts";
import { type Stored, type VectorType, vectorOf } from "../ir/types.ts";
import { type Address, gatherLanes, int, loadScalar, loadVector, type Vector } from "../ir/values.ts";
import { elementBytes } from "../program/region.ts";
import type { View } from "../program/view.ts";
import type { Size } from "../sizes/size.ts";
import { isVariable, times } from "../sizes/size.ts";
import { type Position, strideAlong } from "../tiling/runs.ts";
import type { Emitter } from "./emitter.ts";
import { decode, encode } from "./narrow.ts";
import type { Site } from "./sites.ts";

/** How a dtype lies in memory, and the vector that its bits are loaded into. */
function storageOf(dtype: DType): { stored: Stored; type: VectorType } {
  const width = elementBytes(dtype);
  if (width > 2) return { stored: dtype as Stored, type: vectorOf(dtype as "int32") };
  const [byte, pair] = dtypeInfo[dtype].kind === "int" ? (["int8", "int16"] as const) : (["uint8", "uint16"] as const);
  return { stored: width === 1 ? byte : pair, type: "int32[]" };
}

function strideBytes(view: View, { axis, count }: Site): Size {
  return count === 1 ? 0 : times(strideAlong(view, axis), elementBytes(view.region.dtype));
}

/** For lanes whose distance is a variable. */
function laneAddresses({ walker }: Emitter, first: Address, stride: Size, { count }: Site): Address[] {
  return range(count).map((lane) => walker.past(first, times(stride, lane)));
}

export function loadSite(
  emit: Emitter,
  view: View,
  site: Site,
  address: Address = emit.walker.address(view, site.position),
): Vector {
  const { dtype } = view.region;
  const { stored, type } = storageOf(dtype);
  const stride = strideBytes(view, site);
  const bits = isVariable(stride)
    ? gatherLanes(type, laneAddresses(emit, address, stride, site), stored)
    : loadVector(type, { address, stored, stride, count: site.count });
  return decode(emit, dtype, bits);
}

/** The address of a view's element, moved on by the int32 that `offsets` holds there. */
export function displacedAddress({ code, walker }: Emitter, view: View, offsets: View, position: Position): Address {
  const { pointer, offset } = walker.address(view, position);
  const elements = loadScalar("int32", walker.address(offsets, position), "int32");
  const bytes = mul(elements, int(elementBytes(view.region.dtype)));
  return { pointer: code.let(advance(advance(pointer, offset), bytes)), offset: 0 };
}

export function gatherSite(emit: Emitter, view: View, offsets: View, site: Site): Vector {
  if (strideAlong(offsets, site.axis) === 0)
    return loadSite(emit, view, site, displacedAddress(emit, view, offsets, site.position));
  const addresses = range(site.count).map((lane) =>
    displacedAddress(emit, view, offsets, [...site.position, [site.axis, lane]]),
  );
  const { dtype } = view.region;
  const { stored, type } = storageOf(dtype);
  return decode(emit, dtype, gatherLanes(type, addresses, stored));
}

export function storeSite(
  emit: Emitter,
  view: View,
  site: Site,
  value: Vector,
  address: Address = emit.walker.address(view, site.position),
): void {
  const { dtype } = view.region;
  const [bits, { stored }, stride] = [encode(emit, dtype, value), storageOf(dtype), strideBytes(view, site)];
  if (!isVariable(stride)) {
    emit.code.store(bits, address, stored, stride, site.count);
    return;
  }
  const held = emit.code.let(bits);
  for (const [lane, place] of laneAddresses(emit, address, stride, site).entries())
    emit.code.store(laneOf(held, lane), place, stored);
}
