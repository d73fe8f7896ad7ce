import { elementCount } from "@sardonyx/core/internal";
import { hasSharedSteps } from "../bands/index.ts";
import { ConstantPool, type KernelContext } from "../kernels/emitter.ts";
import { kernelFor } from "../kernels/index.ts";
import { control } from "../memory/control.ts";
import { elementBytes, type Region } from "../program/region.ts";
import type { BandStep, KernelStep, RepeatStep, Step } from "../program/steps.ts";
import type { View } from "../program/view.ts";
import type { I32 } from "../wasm/code.ts";
import type { FunctionBuilder } from "../wasm/function.ts";
import { absolute, i32, int } from "../wasm/instructions.ts";
import { type Callee, call, ModuleBuilder } from "../wasm/module.ts";
import type { Target } from "../wasm/target.ts";

export interface AssemblyOptions {
  readonly target: Target;
  /** A port's address counts from the pointer that `run` is given. */
  addressOf(region: Region): number;
  readonly poolAddress: number;
  readonly loopTrips: number;
  /** Calls `host.mark` with the index of each outermost step, after it. */
  readonly marks: boolean;
  readonly sharedMemory: boolean;
}

/** Engines limit the size of a function, and optimise long ones slowly. */
const MOST_CALLS_IN_A_FUNCTION = 256;
const MOST_ROUNDS = 2 ** 31 - 1;

/** Which band a kernel is called for, along each cut, and by which thread. */
interface Band {
  readonly indices: readonly I32[];
  readonly thread: I32;
}

const NO_BAND: Band = { indices: [], thread: int(0) };

/** Every function that calls steps takes the address of the ports, and the round of the innermost repeated step. */
class Assembler {
  readonly #context: KernelContext;
  readonly #options: AssemblyOptions;
  #sharedSteps = 0;

  constructor(context: KernelContext, options: AssemblyOptions) {
    this.#context = context;
    this.#options = options;
  }

  writeSteps(fn: FunctionBuilder, steps: readonly Step[], round: I32, firstMark?: number): void {
    const { module } = this.#context;
    if (steps.length > MOST_CALLS_IN_A_FUNCTION) {
      const length = Math.max(MOST_CALLS_IN_A_FUNCTION, Math.ceil(steps.length / MOST_CALLS_IN_A_FUNCTION));
      for (let start = 0; start < steps.length; start += length) {
        const part = module.define(2, (inner) =>
          this.writeSteps(
            inner,
            steps.slice(start, start + length),
            inner.parameters[1],
            firstMark === undefined ? undefined : firstMark + start,
          ),
        );
        fn.do(call(part, [fn.parameters[0], round]));
      }
      return;
    }
    for (const [i, step] of steps.entries()) {
      if (step.kind === "repeat") this.#writeRepeat(fn, step);
      else if (step.kind === "bands") this.#writeBands(fn, step, round);
      else this.#writeKernel(fn, step, round);
      if (module.mark !== undefined && firstMark !== undefined) fn.do(call(module.mark, [int(firstMark + i)]));
    }
  }

  #pointer(fn: FunctionBuilder, view: View, round: I32, { indices, thread }: Band = NO_BAND): I32 {
    const { region, offset, advance, bandStrides, threadStride } = view;
    const width = elementBytes(region.dtype);
    const fixed = int(this.#options.addressOf(region) + offset * width);
    const moves: [I32, number | undefined][] = [
      [round, advance],
      [thread, threadStride],
      ...indices.map((index, cut): [I32, number | undefined] => [index, bandStrides?.[cut]]),
    ];
    return moves.reduce(
      (pointer, [times, stride]) => (stride ? i32.add(pointer, i32.mul(times, int(stride * width))) : pointer),
      region.role === "port" ? i32.add(fn.parameters[0], fixed) : fixed,
    );
  }

  #writeKernel(fn: FunctionBuilder, step: KernelStep, round: I32, band?: Band): void {
    const { callee, pointers } = kernelFor(this.#context, step);
    fn.do(
      call(
        callee,
        pointers.map((view) => this.#pointer(fn, view, round, band)),
      ),
    );
  }

  #writeBands(fn: FunctionBuilder, { counts, body, lastBody, isShared }: BandStep, outerRound: I32): void {
    const { module } = this.#context;
    const oneBand = module.define(4, (inner) => {
      const [, round, thread, number] = inner.parameters;
      const indices = counts.map((count, cut) =>
        inner.let(i32.remU(i32.divU(number, int(elementCount(counts.slice(cut + 1)))), int(count))),
      );
      const writer = (steps: readonly KernelStep[]) => (): void => {
        for (const step of steps) this.#writeKernel(inner, step, round, { indices, thread });
      };
      const last = counts.length - 1;
      if (lastBody === undefined) writer(body)();
      else inner.if(i32.eq(indices[last], int(counts[last] - 1)), writer(lastBody), writer(body));
    });
    const [ports, count] = [fn.parameters[0], int(elementCount(counts))];
    if (isShared && module.share !== undefined) {
      const job = module.export(`band${this.#sharedSteps++}`, oneBand);
      fn.do(call(module.share, [int(job), count, ports, outerRound]));
      return;
    }
    const number = fn.let(int(0));
    fn.repeat(count, () => {
      fn.do(call(oneBand, [ports, outerRound, int(0), number]));
      fn.increase(number, 1);
    });
  }

  #writeRepeat(fn: FunctionBuilder, { count, condition, body, overrun, fault }: RepeatStep): void {
    const raise = (number: number): void => fn.do(i32.store(absolute(control.fault), int(number + 1)));
    const round = fn.let(int(0));
    let goesOn = i32.ltS(round, int(Math.min(count, MOST_ROUNDS)));
    if (condition !== undefined)
      goesOn = i32.and(
        goesOn,
        i32.ne(i32.loadByte({ pointer: this.#pointer(fn, condition, round), offset: 0 }), int(0)),
      );
    // After a fault the values mean nothing, so no loop should go on for them.
    if (condition !== undefined || overrun !== undefined)
      goesOn = i32.and(goesOn, i32.eqz(i32.load(absolute(control.fault))));
    fn.while(goesOn, () => {
      if (fault !== undefined) raise(fault);
      if (overrun !== undefined) {
        const left = fn.let(i32.load(absolute(control.tripsLeft)));
        fn.if(
          left,
          () => fn.do(i32.store(absolute(control.tripsLeft), i32.sub(left, int(1)))),
          () => raise(overrun),
        );
      }
      this.writeSteps(fn, body, round);
      fn.increase(round, 1);
    });
  }
}

/** Gives a module whose `run(ports)` runs the steps, and returns the number of the fault it met plus one, or 0. */
export function assemble(steps: readonly Step[], options: AssemblyOptions): ModuleBuilder {
  const module = new ModuleBuilder({ ...options, shares: hasSharedSteps(steps) });
  const pool = new ConstantPool(options.poolAddress);
  const assembler = new Assembler({ module, pool, target: options.target }, options);
  const run: Callee = module.define(1, (fn) => {
    fn.do(i32.store(absolute(control.fault), int(0)));
    fn.do(i32.store(absolute(control.tripsLeft), int(Math.min(options.loopTrips, MOST_ROUNDS))));
    assembler.writeSteps(fn, steps, int(0), 0);
    fn.return(i32.load(absolute(control.fault)));
  });
  module.export("run", run);
  module.data(pool.address, pool.bytes);
  return module;
}
