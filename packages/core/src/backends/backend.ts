import type { Limits } from "../errors/index.ts";
import type { Graph, Json, JsonObject, Node } from "../graph/index.ts";
import type { Tensor, TypedArray, Value } from "../tensor/index.ts";

export type { Json, JsonObject };

/** Yes, or no with a reason. */
export type Verdict = { readonly ok: true } | { readonly ok: false; readonly reason: string };

/** Who runs a node, and why a preferred backend does not. */
export interface Placement {
  readonly node: string;
  readonly backend: string;
  readonly reason?: string;
}

/** The time that one kernel took, over all runs so far. */
export interface KernelProfile {
  /** The names of the nodes that the kernel computes. */
  readonly nodes: readonly string[];
  readonly kernel: string;
  /** The mean for one run. */
  readonly milliseconds: number;
  readonly gflops: number;
}

/** Stands for a tensor in a device's memory. Its `data` is empty. It lasts until a run starts that is not given it. */
export interface DeviceTensor extends Tensor {
  download(): Promise<Tensor>;
}

export interface CompileContext {
  readonly limits: Limits;
  readonly signal: AbortSignal | undefined;
  /** What the caller gave that JSON cannot hold, such as a GPUDevice. */
  readonly resources: Readonly<Record<string, unknown>>;
  /** True when this graph is one of several shapes of a model. `buffer` is then never called. */
  readonly isOneOfManyShapes: boolean;
  /** One object for every compilation of a model: a key under which to keep what they share, such as weights. */
  readonly owner: object;
  /** For each input that is state, the name of the output that it takes after a run. Core does the taking. */
  readonly feedback?: ReadonlyMap<string, string>;
  /**
   * For a backend that `keepsStateOnDevice`, the part of `feedback` whose outputs nothing else reads. `run` may give a
   * DeviceTensor for such an output, and gets it back as the input unless the state is written or reset meanwhile.
   */
  readonly deviceState?: ReadonlyMap<string, string> | undefined;
  /**
   * Like `deviceState`, for any backend that has the whole graph. `run` may give a HeldTensor for such an output.
   * @internal
   */
  readonly heldState?: ReadonlyMap<string, string> | undefined;
  /** What `attachDeviceBuffer` gave, by name. `run` gets `null` for such an input, and such an output is not read. */
  readonly deviceBuffers?: ReadonlyMap<string, unknown>;
}

export interface RunContext {
  readonly signal?: AbortSignal | undefined;
}

/**
 * A compiled graph. Inputs come in the graph's order, already checked, with narrow floats as bit patterns; outputs may
 * hold them either way. A run must not change its inputs. Core never overlaps two calls on one executable, leaves the
 * inputs alone until a run ends or is aborted, and copies what it keeps of the outputs, so they need only last until
 * the next call.
 */
export interface Executable {
  run(inputs: readonly Value[], context: RunContext): Promise<readonly Value[]>;
  runSync?(inputs: readonly Value[]): readonly Value[];
  /** Given when `runSync` may refuse inputs that `run` would first compile for. Core prefers `runSync` where it can. */
  canRunSync?(inputs: readonly Value[]): boolean;
  /** True when each output of the last run lies in a new array that nothing else uses. Core then keeps it uncopied. */
  readonly freshOutputs?: boolean;
  /**
   * The backend's own storage for an input or output, valid for the executable's life. An input whose data is this very
   * array, and an output returned in it, need no copy. The storage of two names must not overlap.
   */
  buffer?(name: string): TypedArray | undefined;
  /**
   * An executable that shares this one's code and weights but not its buffers. Either may be disposed first. Without it,
   * the forks of a model take turns on one executable, and `buffer` is not used.
   */
  fork?(): Executable | Promise<Executable>;
  /** Given by a backend that does not run every node by itself. */
  readonly placement?: readonly Placement[];

  /** Fetches a value from its device buffer. Only an executable that has this method takes device buffers. */
  download?(name: string): Promise<Value>;
  profile?(): readonly KernelProfile[] | undefined;
  dispose(): void | Promise<void>;
}

export interface Backend<Config = unknown> {
  readonly name: string;
  readonly apiVersion: 1;
  /** When true, core compiles once for each set of input dims and of values that decide a shape. */
  readonly needsFixedShapes: boolean;
  /** In Node, the `import.meta.url` of a module that registers this backend. The option `worker` needs it. */
  readonly moduleUrl?: string;
  /** When true, and the caller names this backend, `compile` is given `deviceState`. Its executables must have `fork`. */
  readonly keepsStateOnDevice?: boolean;
  /** @deprecated Core pads no inputs, and never calls this. */
  acceptsPadding?(config: Config): boolean;
  availability(): Promise<Verdict>;
  /** Given by a GPU backend: false when its adapter is a software one, which `auto` never picks. */
  hasHardwareDevice?(): Promise<boolean>;
  /** Throws InvalidBackendConfig for an unknown key or a bad value. */
  parseConfig(json: JsonObject): Config;
  /**
   * The node is inferred and optimised, but not lowered. Core asks about the nodes of subgraphs too. A backend that needs
   * fixed shapes is asked first with open dims, when it should refuse only what can never work, then for each shape.
   */
  supports(node: Node, config: Config): Verdict;
  /** The graph is inferred, optimised and free of function calls, and `supports` has accepted each of its nodes. */
  compile(graph: Graph, config: Config, context: CompileContext): Promise<Executable>;
}
