import type { Backend } from "./backend.ts";

/** What a run takes on a backend, roughly. Work is counted in multiply-adds. */
export interface Cost {
  readonly microsecondsPerCall: number;
  readonly microsecondsPerNode: number;
  readonly workPerMicrosecond: number;
  /** A graph with less work than this is not worth the backend's start. */
  readonly leastWork?: number;
}

/** A backend that `auto` can weigh against the others. One that states no cost comes after those that do. */
export interface CostedBackend<Config = unknown> extends Backend<Config> {
  /** It must not start an engine, since every backend is asked and most are not chosen. */
  cost(threads: number | undefined): Cost | Promise<Cost>;
}
