/** Threads, or the shared memory that they need, could not be had. A build that meets this goes on with one thread. */
export class NoThreads extends Error {}
