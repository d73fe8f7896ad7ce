/**
 * For each backend that a page has imported, how to start a worker that holds it. Each has a script of its own, so that
 * a bundler includes only those of the page's backends.
 */
export const webWorkerScripts: Map<string, () => Worker> = new Map();
