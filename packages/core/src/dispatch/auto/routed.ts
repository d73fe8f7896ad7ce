import type { Executable, KernelProfile, Placement, RunContext } from "../../backends/backend.ts";
import { fail } from "../../errors/index.ts";
import type { Value } from "../../tensor/index.ts";

/** Hands each run to one of several executables for the same graph, each compiled when it is first wanted. */
export class RoutedExecutable<Route> implements Executable {
  readonly #routeOf: (inputs: readonly Value[]) => Route;
  readonly #compile: (route: Route, inputs: readonly Value[], context: RunContext) => Promise<Executable>;
  readonly #executables: Map<Route, Executable>;
  #latest: Executable;

  /** `first` is compiled already, so that a graph that cannot run is refused when it is built. */
  constructor(
    first: readonly [Route, Executable],
    routeOf: (inputs: readonly Value[]) => Route,
    compile: (route: Route, inputs: readonly Value[], context: RunContext) => Promise<Executable>,
  ) {
    this.#routeOf = routeOf;
    this.#compile = compile;
    this.#executables = new Map([first]);
    this.#latest = first[1];
  }

  get placement(): readonly Placement[] | undefined {
    return this.#latest.placement;
  }

  get freshOutputs(): boolean | undefined {
    return this.#latest.freshOutputs;
  }

  async run(inputs: readonly Value[], context: RunContext): Promise<readonly Value[]> {
    const route = this.#routeOf(inputs);
    this.#latest = this.#executables.get(route) ?? (await this.#compile(route, inputs, context));
    this.#executables.set(route, this.#latest);
    return this.#latest.run(inputs, context);
  }

  canRunSync(inputs: readonly Value[]): boolean {
    const executable = this.#executables.get(this.#routeOf(inputs));
    return executable?.runSync !== undefined && (executable.canRunSync?.(inputs) ?? true);
  }

  runSync(inputs: readonly Value[]): readonly Value[] {
    const executable = this.#executables.get(this.#routeOf(inputs));
    if (executable?.runSync === undefined) {
      fail("BackendError", 'The backend "auto" has nothing compiled that runs these inputs synchronously. Use run().');
    }
    this.#latest = executable;
    return executable.runSync(inputs);
  }

  profile(): readonly KernelProfile[] | undefined {
    return this.#latest.profile?.();
  }

  async dispose(): Promise<void> {
    await Promise.all(Array.from(new Set(this.#executables.values()), (executable) => executable.dispose()));
  }
}
