/** Where onnxruntime-node and onnxruntime-web behave differently. */
export interface Platform {
  /** How many threads a session on `jit` gets unless it is told. By itself that backend would take one. */
  jitThreads(): number;
  /** Lets other work in before each run. */
  readonly beforeRun?: () => Promise<void>;
}
