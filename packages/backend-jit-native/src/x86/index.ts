import { isVector } from "@sardonyx/compiler/ir";
import { range } from "@sardonyx/core/kit";
import { type Architecture, type Selection, SLOT_BYTES } from "../code/architecture.ts";
import { instruction, physical } from "../code/instructions.ts";
import { callHost, callLibrary, conventionOf, gate, pass } from "./calls.ts";
import { scalar } from "./forms.ts";
import { fromLanes, lane, swapRuns } from "./lanes.ts";
import { matrix, matrixSums } from "./matrix.ts";
import { broadcast, gather, loadScalar, loadWhole, store } from "./memory.ts";
import { applyToScalars, integer, test } from "./scalars.ts";
import { conditionNamed, nameOfCondition } from "./table.ts";
import { applyToVectors } from "./vectors.ts";
import { HEAP, heapAt, IMAGE, RAX, RDX, STACK, vectorForm, type X86Features } from "./writer.ts";

const RESERVED = [RAX, RDX, STACK, IMAGE, HEAP].map(({ number }) => number);

function selectionFor(features: X86Features): Selection {
  return {
    ...{ integer, test, loadScalar, loadWhole, broadcast, gather, store, lane, fromLanes, swapRuns, pass, callLibrary },
    apply: (out, node) => (isVector(node.type) ? applyToVectors(out, node, features) : applyToScalars(out, node)),
    countDown(out, counter) {
      out.emit(scalar("sub.constant"), counter, 1);
      return conditionNamed("ne");
    },
    prefetch: (out, address) => out.emit(scalar("prefetcht1"), heapAt(out, address)),
    matrix: { operate: matrix, sums: matrixSums },
    call: (out, routine) => out.emit(scalar("call"), routine),
    callHost: (out, entry, slots) => callHost(out, entry, slots, conventionOf(features.isWindows)),
    leaveIfEnded(out, exit) {
      out.emit(scalar("test", 8), HEAP, HEAP);
      out.emit(scalar("je"), exit);
    },
    giveResult: (out, result) => out.emit(scalar("mov"), RAX, result),
  };
}

/** x86-64 with AVX2, FMA and BMI2, or with AVX-512's foundation and its BW, DQ and VL parts. */
export function x86(features: X86Features): Architecture {
  const vectorBytes = features.hasAvx512 ? 64 : 32;
  return {
    vectorBytes,
    registers: {
      integer: range(16).flatMap((number) => (RESERVED.includes(number) ? [] : physical("integer", number))),
      vector: range(features.hasAvx512 ? 32 : 16).map((number) => physical("vector", number)),
    },
    stackPointer: STACK,
    imagePointer: IMAGE,
    selection: selectionFor(features),
    move(to, from, bytes) {
      const way = to.kind === "memory" ? ".store" : "";
      return [instruction(bytes > 8 ? vectorForm(vectorBytes, `vmovups${way}`) : scalar(`mov${way}`, bytes), to, from)];
    },
    jump: (target, condition) =>
      instruction(scalar(condition === undefined ? "jmp" : `j${nameOfCondition(condition)}`), target),
    enter: (frameBytes) => [instruction(scalar("sub.constant", 8), STACK, frameBytes - SLOT_BYTES)],
    leave: (frameBytes) => [
      instruction(scalar("add.constant", 8), STACK, frameBytes - SLOT_BYTES),
      instruction(scalar("ret")),
    ],
    gate: gate(conventionOf(features.isWindows)),
  };
}
