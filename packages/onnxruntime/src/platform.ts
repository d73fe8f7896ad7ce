/** Where onnxruntime-node and onnxruntime-web behave differently. */
export interface Platform {
  /** How many threads a session gets unless it is told. */
  defaultThreads(): number;
  /** Lets other work in before each run. */
  readonly beforeRun?: () => Promise<void>;
}
