import {
  add,
  advance,
  and,
  constant,
  convert,
  div,
  equal,
  type Flag,
  type Int,
  type IrValue,
  int,
  less,
  loadScalar,
  mul,
  notEqual,
  type Pointer,
  pointerInto,
  type Routine,
  RoutineBuilder,
  rem,
  sub,
} from "./ir/index.ts";
import type { Kernel } from "./kernels/emitter.ts";
import { controlWord, raise } from "./kernels/faults.ts";
import { kernelWriter } from "./kernels/index.ts";
import { sizeValue } from "./kernels/walker.ts";
import { elementBytes, isAmongPorts } from "./program/region.ts";
import type { BandStep, KernelStep, RepeatStep, Step } from "./program/steps.ts";
import { hostStepsOf } from "./program/steps.ts";
import type { View } from "./program/view.ts";
import type { Size } from "./sizes/size.ts";
import { areFixed, constantOf, countOf, isVariable, minus, times } from "./sizes/size.ts";
import type { Target } from "./target.ts";

/** Later compilers limit the size of a routine, and optimise long ones slowly. */
const MOST_CALLS_IN_A_ROUTINE = 256;
const MOST_ROUNDS = 2 ** 31 - 1;

/** Where the steps that are being written stand. */
interface Scope {
  readonly kernelFor: (step: KernelStep) => Kernel;
  readonly hostSteps: ReadonlyMap<Step, number>;
  readonly code: RoutineBuilder;
  readonly ports: Pointer;
  /** Of the innermost repeated step. */
  readonly round: Int;
  /** In a step that is cut into bands: which band this is along each cut, and which thread runs it. */
  readonly band?: { readonly indices: readonly Int[]; readonly thread: Int };
}

const readWord = (word: "fault" | "tripsLeft"): Int => loadScalar("int32", controlWord(word), "int32");

function pointerTo({ ports, round, band }: Scope, view: View): Pointer {
  const { region, offset, bandStrides, threadStride } = view;
  const width = elementBytes(region.dtype);
  const moves: [Int | undefined, Size | undefined][] = [
    [round, view.advance],
    [band?.thread, threadStride],
    ...(band?.indices ?? []).map((index, cut): [Int, Size | undefined] => [index, bandStrides?.[cut]]),
  ];
  const fixed = constantOf(offset);
  const start = pointerInto(region, fixed * width, isAmongPorts(region) ? ports : undefined);
  return moves.reduce(
    (pointer, [count, stride]) =>
      count && stride ? advance(pointer, mul(count, sizeValue(times(stride, width)))) : pointer,
    isVariable(offset) ? advance(start, sizeValue(times(minus(offset, fixed), width))) : start,
  );
}

function writeKernel(scope: Scope, step: KernelStep): void {
  const { routine, pointers } = scope.kernelFor(step);
  scope.code.call(
    routine,
    pointers.map((view) => pointerTo(scope, view)),
  );
}

function bandRoutine(scope: Scope, { counts, body, lastBody }: BandStep): Routine {
  return RoutineBuilder.build(
    "band",
    ["pointer", "int32", "int32", "int32"],
    (code, [ports, round, thread, number]) => {
      const unsigned = (count: Size): IrValue<"uint32"> =>
        isVariable(count) ? convert(sizeValue(count), "uint32") : constant("uint32", count);
      const indices = counts.map((count, cut) => {
        const outer = div(convert(number, "uint32"), unsigned(countOf(counts.slice(cut + 1))));
        return code.let(convert(rem(outer, unsigned(count)), "int32"));
      });
      const writer = (steps: readonly KernelStep[]) => (): void => {
        for (const step of steps) writeKernel({ ...scope, code, ports, round, band: { indices, thread } }, step);
      };
      const last = counts.length - 1;
      if (lastBody === undefined) writer(body)();
      else code.if(equal(indices[last], sizeValue(minus(counts[last], 1))), writer(lastBody), writer(body));
    },
  );
}

function writeBands(scope: Scope, step: BandStep): void {
  const { code, ports, round } = scope;
  const [routine, count] = [bandRoutine(scope, step), sizeValue(countOf(step.counts))];
  const share = (): void => code.share(routine, count, ports, round);
  const runAlone = (): void => {
    const number = code.let(int(0));
    code.repeat(count, () => {
      code.call(routine, [ports, round, int(0), number]);
      code.set(number, add(number, int(1)));
    });
  };
  if (!step.isShared) runAlone();
  else if (areFixed([...step.counts, step.isWorthSharing])) share();
  else code.if(less(int(1), sizeValue(times(countOf(step.counts), step.isWorthSharing))), share, runAlone);
}

function takeTrip(code: RoutineBuilder, overrun: number): void {
  const left = code.let(readWord("tripsLeft"));
  code.if(
    notEqual(left, int(0)),
    () => code.store(sub(left, int(1)), controlWord("tripsLeft"), "int32"),
    () => raise(code, overrun),
  );
}

function writeRepeat(outer: Scope, { count, condition, body, overrun, fault }: RepeatStep): void {
  const { code } = outer;
  const round = code.let(int(0));
  const scope = { ...outer, round };
  let goesOn: Flag = less(round, sizeValue(isVariable(count) ? count : Math.min(count, MOST_ROUNDS)));
  if (condition !== undefined) {
    const wish = loadScalar("int32", { pointer: pointerTo(scope, condition), offset: 0 }, "uint8");
    goesOn = and(goesOn, notEqual(wish, int(0)));
  }
  // After a fault the values mean nothing, so no loop should go on for them.
  if (condition !== undefined || overrun !== undefined) goesOn = and(goesOn, equal(readWord("fault"), int(0)));
  code.while(goesOn, () => {
    if (fault !== undefined) raise(code, fault);
    if (overrun !== undefined) takeTrip(code, overrun);
    writeSteps(scope, body);
    code.set(round, add(round, int(1)));
  });
}

/** With `firstMark`, each step is followed by a mark, counted on from that. */
function writeSteps(scope: Scope, steps: readonly Step[], firstMark?: number): void {
  const markOf = (index: number): number | undefined => (firstMark === undefined ? undefined : firstMark + index);
  if (steps.length > MOST_CALLS_IN_A_ROUTINE) {
    const length = Math.max(MOST_CALLS_IN_A_ROUTINE, Math.ceil(steps.length / MOST_CALLS_IN_A_ROUTINE));
    for (let start = 0; start < steps.length; start += length) {
      const part = RoutineBuilder.build("steps", ["pointer", "int32"], (code, [ports, round]) =>
        writeSteps({ ...scope, code, ports, round }, steps.slice(start, start + length), markOf(start)),
      );
      scope.code.call(part, [scope.ports, scope.round]);
    }
    return;
  }
  for (const [i, step] of steps.entries()) {
    if (step.kind === "repeat") writeRepeat(scope, step);
    else if (step.kind === "bands") writeBands(scope, step);
    else if (step.kind === "host") scope.code.host(scope.hostSteps.get(step) ?? 0);
    else writeKernel(scope, step);
    const mark = markOf(i);
    if (mark !== undefined) scope.code.mark(mark);
  }
}

/**
 * The routine `run(ports)`, which calls a kernel for each step. It gives the number of the fault that it met plus one,
 * or 0. With `marks`, it marks the end of each outermost step.
 */
export function entryRoutine(target: Target, steps: readonly Step[], loopTrips: number, marks: boolean): Routine {
  return RoutineBuilder.build("run", ["pointer"], (code, [ports]) => {
    code.store(int(0), controlWord("fault"), "int32");
    code.store(int(Math.min(loopTrips, MOST_ROUNDS)), controlWord("tripsLeft"), "int32");
    const hostSteps = new Map(hostStepsOf(steps).map((step, i) => [step, i]));
    writeSteps(
      { kernelFor: kernelWriter(target), hostSteps, code, ports, round: int(0) },
      steps,
      marks ? 0 : undefined,
    );
    code.result = readWord("fault");
  });
}
