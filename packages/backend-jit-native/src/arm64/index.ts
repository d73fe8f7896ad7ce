import { isVector } from "@sardonyx/compiler/ir";
import { range } from "@sardonyx/core/kit";
import type { Architecture, Selection } from "../code/architecture.ts";
import { instruction } from "../code/instructions.ts";
import { callHost, callLibrary, enter, gate, leave, move, pass } from "./calls.ts";
import { form } from "./forms.ts";
import { broadcast, gather, loadScalar, loadWhole, prefetch, store } from "./memory.ts";
import { HEAP, IMAGE, integer as integerRegister, isAllocatable, STACK, vector } from "./registers.ts";
import { applyToScalars, conditionNamed, integer, test } from "./scalars.ts";
import { applyToVectors, fromLanes, lane, swapRuns } from "./vectors.ts";

const selection: Selection = {
  ...{ integer, test, loadScalar, loadWhole, broadcast, gather, store, prefetch, lane, fromLanes, swapRuns },
  ...{ pass, callLibrary, callHost },
  apply: (out, node) => (isVector(node.type) ? applyToVectors : applyToScalars)(out, node),
  countDown(out, counter) {
    out.emit(form("subs.w"), counter, counter, 1);
    return conditionNamed("ne");
  },
  call: (out, routine) => out.emit(form("bl"), routine),
  leaveIfEnded: (out, exit) => out.emit(form("cbz"), HEAP, exit),
  giveResult: (out, result) => out.emit(form("mov.w"), integerRegister(0), result),
};

/** Arm64 with NEON. It multiplies bytes only for a target that says so, which needs the dot product extension. */
export function arm64(): Architecture {
  return {
    vectorBytes: 16,
    registers: { integer: range(31).filter(isAllocatable).map(integerRegister), vector: range(32).map(vector) },
    stackPointer: STACK,
    imagePointer: IMAGE,
    selection,
    move,
    jump: (target, condition) =>
      condition === undefined ? instruction(form("b"), target) : instruction(form("b.if"), condition, target),
    enter,
    leave,
    gate: gate(),
  };
}
