import {
  type Bank,
  type Branch,
  type Copy,
  forEachRead,
  type Instruction,
  type Item,
  type Loop,
  type Virtual,
  writtenBy,
} from "./instructions.ts";

// Items have positions, counted in the order in which they are written. A loop or a branch has one at each end.

/** What a loop or a branch does with the values from before it. */
export interface Scope {
  readonly start: number;
  end: number;
  /** How much each would gain from a register. */
  readonly weights: Map<Virtual, number>;
  readonly written: Set<Virtual>;
  /** The most values of its own that are live at once. Infinite if every round makes a call. */
  readonly pressure: Record<Bank, number>;
}

export interface Liveness {
  /** By a value's id, the positions at which it is needed. One that a loop uses is needed at that loop's end too. */
  readonly uses: readonly (readonly number[] | undefined)[];
  readonly scopes: ReadonlyMap<Loop | Branch, Scope>;
}

/** A use in an inner loop counts as so many outside it. */
const WEIGHT_OF_A_LOOP = 8;

/** Drops what computes a value that nothing reads. */
export function dropUnread(items: Item[]): void {
  const reads = new Map<Virtual, number>();
  const count = (item: Instruction | Copy, by: number): void =>
    forEachRead(item, (value) => reads.set(value, (reads.get(value) ?? 0) + by));
  const blocksOf = (item: Loop | Branch): Item[][] =>
    item.kind === "loop" ? [item.body] : [item.otherwise, item.body];
  const countAll = (block: readonly Item[]): void => {
    for (const item of block) {
      if (item.kind === "instruction" || item.kind === "copy") count(item, 1);
      else if (item.kind !== "clobber") blocksOf(item).forEach(countAll);
    }
  };
  const sweep = (block: Item[]): void => {
    for (let i = block.length - 1; i >= 0; i--) {
      const item = block[i];
      if (item.kind === "loop" || item.kind === "branch") blocksOf(item).forEach(sweep);
      else if (item.kind !== "clobber") {
        const written = writtenBy(item);
        if (written === undefined || reads.get(written)) continue;
        count(item, -1);
        block.splice(i, 1);
      }
    }
  };
  countAll(items);
  sweep(items);
}

export function analyse(items: readonly Item[]): Liveness {
  const uses: number[][] = [];
  const births = new Map<Virtual, number>();
  const scopes = new Map<Loop | Branch, Scope>();
  const open: { scope: Scope; isLoop: boolean }[] = [];
  let position = 0;

  function need(value: Virtual): void {
    uses[value.id] ??= [];
    if (uses[value.id].at(-1) !== position) uses[value.id].push(position);
  }
  function touch(value: Virtual, isWritten = false): void {
    if (value.home === undefined && !births.has(value)) births.set(value, position);
    need(value);
    const birth = births.get(value) ?? -1;
    for (let i = open.length - 1, weight = 1; i >= 0 && open[i].scope.start > birth; i--) {
      const { scope, isLoop } = open[i];
      scope.weights.set(value, (scope.weights.get(value) ?? 0) + weight * (isWritten ? WEIGHT_OF_A_LOOP : 1));
      if (isWritten) scope.written.add(value);
      if (isLoop) weight *= WEIGHT_OF_A_LOOP;
    }
  }
  function walkScope(item: Loop | Branch): void {
    const pressure = { integer: 0, vector: 0 };
    const scope: Scope = { start: position, end: position, weights: new Map(), written: new Set(), pressure };
    scopes.set(item, scope);
    open.push({ scope, isLoop: item.kind === "loop" });
    walk(item.body);
    if (item.kind === "branch") walk(item.otherwise);
    open.pop();
    scope.end = ++position;
    if (item.kind === "loop") for (const value of scope.weights.keys()) need(value);
  }
  function walk(block: readonly Item[]): void {
    for (const item of block) {
      position++;
      if (item.kind === "loop" || item.kind === "branch") walkScope(item);
      else if (item.kind === "clobber") {
        for (let i = open.length - 1; i >= 0 && open[i].isLoop; i--)
          Object.assign(open[i].scope.pressure, { integer: Infinity, vector: Infinity });
      } else {
        forEachRead(item, touch);
        const written = writtenBy(item);
        if (written !== undefined) touch(written, true);
      }
    }
  }
  walk(items);

  // A value may take the register of one that dies where it is born.
  const changes = { integer: new Int32Array(position + 1), vector: new Int32Array(position + 1) };
  for (const [{ id, bank }, birth] of births) {
    changes[bank][birth]++;
    changes[bank][uses[id][uses[id].length - 1]]--;
  }
  for (const { start, end, pressure } of scopes.values()) {
    for (const bank of ["integer", "vector"] as const) {
      for (let at = start + 1, live = 0; at < end; at++) {
        live += changes[bank][at];
        pressure[bank] = Math.max(pressure[bank], live);
      }
    }
  }
  return { uses, scopes };
}
