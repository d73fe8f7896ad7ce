import { type ErrorCode, SardonyxError } from "@sardonyx/core";
import { messageOf } from "@sardonyx/core/kit";

export const EXIT = { failure: 1, usage: 2, difference: 3, interrupted: 130 } as const;

/** The command line itself is at fault. */
export class UsageError extends SardonyxError {
  constructor(message: string) {
    super("StdError", message);
  }
}

export function misuse(message: string): never {
  throw new UsageError(message);
}

// The library's messages advise a program. These say the same in the command's terms.
const HINTS: readonly (readonly [ErrorCode, RegExp, string])[] = [
  ["LimitExceeded", /limits\.(\w+)/, "Raise it with --limit $1=<number>."],
  ["InvalidDType", /graph is cut at/, "Give the dtype and dims with --input, as in --input name=float32:1,3,224,224."],
  ["DimensionMismatch", /cannot start as zeros/, "Fix the state's dims with --input, as in --input state=2,1,128."],
  ["VariableNotFound", /^The output ".*\.(npy|json|csv|onnx)"/, "--output names a value. To write a file, use --save."],
  ["UnsupportedOperator", /^The backend/, "Without --backend, each node goes to a backend that runs it."],
];

export interface Failure {
  readonly code: ErrorCode | "UsageError";
  readonly message: string;
  readonly hint?: string | undefined;
}

export function failureOf(error: unknown): Failure {
  if (!(error instanceof SardonyxError)) {
    return { code: "UnknownError", message: (error instanceof Error && error.stack) || messageOf(error) };
  }
  const { code, message } = error;
  if (error instanceof UsageError) return { code: "UsageError", message };
  const [, pattern, hint] = HINTS.find((row) => row[0] === code && row[1].test(message)) ?? [];
  return { code, message, hint: hint && pattern?.exec(message)?.[0].replace(pattern, hint) };
}
