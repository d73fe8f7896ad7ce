import { fail, SardonyxError } from "../errors/index.ts";
import { describeGiven } from "../tensor/values/given.ts";

/** Like `fetch`, takes `null` for no signal. */
export function checkSignal(signal: AbortSignal | null | undefined): AbortSignal | undefined {
  if (signal === undefined || signal === null) return undefined;
  if (typeof signal.addEventListener === "function") return signal;
  return fail("StdError", `The option "signal" must be an AbortSignal, but is ${describeGiven(signal)}.`);
}

export function abortedError(signal: AbortSignal, activity: string): SardonyxError {
  return new SardonyxError("Aborted", `${activity} was aborted.`, { cause: signal.reason });
}

/** Settles as `work` does, or rejects as soon as the signal fires. The work itself may go on. */
export function untilAborted<Result>(
  work: Promise<Result>,
  signal: AbortSignal | undefined,
  activity: string,
): Promise<Result> {
  if (signal === undefined) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(abortedError(signal, activity));
    if (signal.aborted) abort();
    else signal.addEventListener("abort", abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
