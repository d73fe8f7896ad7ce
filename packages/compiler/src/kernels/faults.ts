import {
  type Address,
  add,
  constant,
  convert,
  int,
  laneOf,
  less,
  not,
  pointerInto,
  type RoutineBuilder,
  select,
  type Vector,
} from "../ir/index.ts";
import { control, controlRegion } from "../memory/control.ts";
import type { Expression } from "../program/expression.ts";
import { isVariable } from "../sizes/size.ts";
import { type Emitter, laneByLane } from "./emitter.ts";

export function controlWord(word: keyof typeof control): Address {
  return { pointer: pointerInto(controlRegion, 0), offset: control[word] };
}

/** The run goes on, but its results mean nothing. */
export function raise(code: RoutineBuilder, fault: number): void {
  code.store(int(fault + 1), controlWord("fault"), "int32");
}

/** Lanes from `count` on hold anything, so they repeat the last real one. */
export function checkIndices(
  emit: Emitter,
  { size, fault }: Expression & { kind: "index" },
  indices: Vector,
  count: number,
): Vector {
  const { code } = emit;
  const zero = constant("int64", 0);
  const end = isVariable(size) ? convert(emit.walker.size(size), "int64") : constant("int64", size);
  return laneByLane(emit, (lane) => {
    const given = code.let(convert(laneOf(indices, Math.min(lane, count - 1)), "int64"));
    const index = code.let(select(less(given, zero), add(given, end), given));
    code.if(not(less(convert(index, "uint64"), convert(end, "uint64"))), () => {
      raise(code, fault);
      code.store(given, controlWord("faultValue"), "int64");
      code.set(index, zero);
    });
    return convert(index, "int32");
  });
}
