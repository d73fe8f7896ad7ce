import { SardonyxError } from "../errors/index.ts";
import type { Reply, Request, Requests, Results } from "./protocol.ts";

/** A started thread or process. */
export interface Channel {
  send(request: Request, transfer: ArrayBuffer[]): void;
  /** Whether the worker keeps Node from exiting. */
  keepAlive?(isBusy: boolean): void;
  /** Ends the worker, whatever it is doing. */
  stop(): void | Promise<void>;
}

export interface ChannelEvents {
  reply(reply: Reply): void;
  /** `how` completes "The worker", as in "was killed by SIGSEGV". */
  ended(how: string): void;
}

export interface Launcher {
  start(events: ChannelEvents): Channel;
  /** What to do when the worker does not start. */
  readonly advice: string;
  /** Whether `send` writes out just the bytes of each view, so that a copy for it would only be garbage to collect. */
  readonly serializesViews?: boolean;
}

interface Pending {
  resolve(result: Results[keyof Results]): void;
  reject(error: SardonyxError): void;
}

/** One life of a worker, as requests and their replies. */
export class Connection {
  /** Resolves once the worker listens. */
  readonly ready: Promise<void>;
  readonly #channel: Channel;
  #pending: Pending | undefined;
  #hasStarted = false;
  #end: SardonyxError | undefined;

  /** `who` starts a sentence, as in `The worker of the backend "jit"`. */
  constructor(launcher: Launcher, who: string) {
    const notStarted = (how: string): string => `${who} did not start: it ${how}. ${launcher.advice}`;
    this.ready = this.#nextReply().then(() => {});
    try {
      this.#channel = launcher.start({
        reply: (reply) => this.#settle(reply),
        ended: (how) => this.#close(this.#hasStarted ? `${who} ${how}.` : notStarted(how)),
      });
    } catch (error) {
      this.#channel = { send() {}, stop() {} };
      this.#close(notStarted(`was refused (${error})`));
    }
  }

  get hasEnded(): boolean {
    return this.#end !== undefined;
  }

  request<Kind extends keyof Requests>(
    kind: Kind,
    body: Requests[Kind],
    transfer: ArrayBuffer[] = [],
  ): Promise<Results[Kind]> {
    if (this.#end !== undefined) return Promise.reject(this.#end);
    this.#channel.send({ kind, ...body } as Request, transfer);
    this.#channel.keepAlive?.(true);
    return this.#nextReply() as Promise<Results[Kind]>;
  }

  /** A request that is under way fails. */
  async stop(): Promise<void> {
    this.#close("The worker was stopped.");
    await this.#channel.stop();
  }

  #nextReply(): Promise<Results[keyof Results]> {
    return new Promise((resolve, reject) => {
      this.#pending = { resolve, reject };
    });
  }

  #settle(reply: Reply): void {
    const pending = this.#pending;
    if (pending === undefined) return;
    this.#pending = undefined;
    this.#hasStarted = true;
    this.#channel.keepAlive?.(false);
    if ("error" in reply) pending.reject(new SardonyxError(reply.error.code, reply.error.message));
    else pending.resolve(reply.result);
  }

  #close(message: string): void {
    this.#end ??= new SardonyxError("BackendError", message);
    this.#pending?.reject(this.#end);
    this.#pending = undefined;
  }
}
