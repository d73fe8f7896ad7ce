import type { Executable, Placement } from "./backend.ts";

/** The same executable, telling `assigned` as its placement wherever it knows no better itself. */
export function withPlacement(executable: Executable, assigned: readonly Placement[]): Executable {
  const fork = executable.fork?.bind(executable);
  return {
    run: executable.run.bind(executable),
    runSync: executable.runSync?.bind(executable),
    canRunSync: executable.canRunSync?.bind(executable),
    get freshOutputs(): boolean | undefined {
      return executable.freshOutputs;
    },
    buffer: executable.buffer?.bind(executable),
    fork: fork && (async () => withPlacement(await fork(), assigned)),
    download: executable.download?.bind(executable),
    profile: executable.profile?.bind(executable),
    dispose: executable.dispose.bind(executable),
    get placement(): readonly Placement[] {
      const own = executable.placement;
      if (own === undefined) return assigned;
      const reasons = new Map(assigned.map(({ node, reason }) => [node, reason]));
      return own.map((entry) => placed(entry.node, entry.backend, entry.reason ?? reasons.get(entry.node)));
    },
  };
}

export function placed(node: string, backend: string, reason: string | undefined): Placement {
  return reason === undefined ? { node, backend } : { node, backend, reason };
}
