/** What went wrong, for programs to branch on. Later releases may add codes. */
export type ErrorCode =
  | "StdError"
  | "UnknownError"
  | "InvalidFilename"
  | "ONNXParseError"
  | "InvalidDType"
  | "InvalidAttributeType"
  | "UnsupportedOperatorAttribute"
  | "DimensionMismatch"
  | "VariableNotFound"
  | "IndexOutOfRange"
  | "JSONParseError"
  | "InvalidBackendName"
  | "UnsupportedOperator"
  | "FailedToConfigureOperator"
  | "BackendError"
  | "SameNamedVariableAlreadyExist"
  | "InvalidBackendConfig"
  | "InvalidGraph"
  | "LimitExceeded"
  | "ModelBusy"
  | "ModelDisposed"
  | "Aborted";

/** The one class of error that Sardonyx throws. */
export class SardonyxError extends Error {
  override readonly name: string = "SardonyxError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Throws, in a form that fits inside an expression. */
export function fail(code: ErrorCode, message: string, cause?: unknown): never {
  throw new SardonyxError(code, message, cause === undefined ? undefined : { cause });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Says where `error` happened. A SardonyxError keeps its code; anything else gets `fallback`. */
export function inContext(error: unknown, where: string, fallback: ErrorCode): SardonyxError {
  const code = error instanceof SardonyxError ? error.code : fallback;
  return new SardonyxError(code, `${where}: ${messageOf(error)}`, { cause: error });
}

export function throwIfAborted(signal: AbortSignal | undefined, activity: string): void {
  if (signal?.aborted) fail("Aborted", `${activity} was aborted.`, signal.reason);
}
