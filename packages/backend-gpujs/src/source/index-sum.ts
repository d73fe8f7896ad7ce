/**
 * An integer as a kernel computes it: a constant plus multiples of named integers. Keeping it in this form shows, while a
 * kernel is written, that four reads fall in one texel.
 */
export interface Index {
  readonly multiples: ReadonlyMap<string, number>;
  readonly constant: number;
}

/** One index for each axis. */
export type Position = readonly Index[];

export function fixedIndex(constant: number): Index {
  return { multiples: new Map(), constant };
}

export function namedIndex(name: string): Index {
  return { multiples: new Map([[name, 1]]), constant: 0 };
}

/** The sum of each index times its factor, plus a constant. */
export function weightedSum(indices: readonly Index[], factors: readonly number[], offset = 0): Index {
  const multiples = new Map<string, number>();
  let constant = offset;
  for (const [i, index] of indices.entries()) {
    constant += index.constant * factors[i];
    for (const [name, multiple] of index.multiples) {
      const total = (multiples.get(name) ?? 0) + multiple * factors[i];
      if (total === 0) multiples.delete(name);
      else multiples.set(name, total);
    }
  }
  return { multiples, constant };
}

export function shifted(index: Index, offset: number): Index {
  return { multiples: index.multiples, constant: index.constant + offset };
}

const greatestCommonDivisor = (a: number, b: number): number => (b === 0 ? a : greatestCommonDivisor(b, a % b));

/** The largest factor of `divisor` that divides every multiple. */
export function commonFactor({ multiples }: Index, divisor: number): number {
  return [...multiples.values()].map(Math.abs).reduce(greatestCommonDivisor, divisor);
}

/** Rounds down. `factor` must divide every multiple. */
export function dividedBy({ multiples, constant }: Index, factor: number): Index {
  return {
    multiples: new Map(Array.from(multiples, ([name, multiple]) => [name, multiple / factor])),
    constant: Math.floor(constant / factor),
  };
}

/** As an expression that gpu.js keeps in integers, which it does only while no variable holds it. */
export function printIndex({ multiples, constant }: Index): string {
  // With no integer among its operands, gpu.js would take a difference for a float.
  if (multiples.size === 0 && constant < 0) return `toIndex(${constant})`;
  const sign = (amount: number): string => (amount < 0 ? "-" : "+");
  const parts = Array.from(
    multiples,
    ([name, by]) => `${sign(by)} ${name}${Math.abs(by) === 1 ? "" : ` * ${Math.abs(by)}`}`,
  );
  if (constant !== 0 || parts.length === 0) parts.push(`${sign(constant)} ${Math.abs(constant)}`);
  const text = parts.join(" ");
  return text.startsWith("+") ? text.slice(2) : `0 ${text}`;
}
