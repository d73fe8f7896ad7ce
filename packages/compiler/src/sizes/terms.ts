// Polynomials as lists of terms, before they are made unique.

/** A factor of a term: a symbol that a run binds, or a function of other sizes. */
export interface Atom {
  /** Higher than that of any atom which it is computed from. */
  readonly id: number;
  readonly phase: number;
  readonly estimate: number;
  readonly least: number;
  /** Polynomials that it is never under, and never over. */
  readonly below?: Terms;
  readonly above?: Terms;
}

export interface Term {
  readonly coefficient: number;
  /** By descending id. */
  readonly atoms: readonly Atom[];
}

/** In the order of `compareTerms`, with no two alike and none that is 0. */
export type Terms = readonly Term[];

/** Higher degrees first, and then later atoms, which is an order that long division can follow. */
function compareTerms({ atoms: a }: Term, { atoms: b }: Term): number {
  if (a.length !== b.length) return b.length - a.length;
  const at = a.findIndex((atom, i) => atom !== b[i]);
  return at < 0 ? 0 : b[at].id - a[at].id;
}

export function collected(terms: readonly Term[]): Terms {
  const merged: Term[] = [];
  for (const term of terms.toSorted(compareTerms)) {
    const like = merged.length > 0 && compareTerms(merged[merged.length - 1], term) === 0 ? merged.pop() : undefined;
    const coefficient = term.coefficient + (like?.coefficient ?? 0);
    if (coefficient !== 0) merged.push({ coefficient, atoms: term.atoms });
  }
  return merged;
}

export const constantTerms = (coefficient: number): Terms => (coefficient === 0 ? [] : [{ coefficient, atoms: [] }]);

export function scaled(terms: Terms, factor: number): Terms {
  return terms.map(({ coefficient, atoms }) => ({ coefficient: coefficient * factor, atoms }));
}

export function multiplied(a: Terms, b: Terms): Terms {
  const product = (x: Term, y: Term): Term => ({
    coefficient: x.coefficient * y.coefficient,
    atoms: [...x.atoms, ...y.atoms].sort((first, second) => second.id - first.id),
  });
  return collected(a.flatMap((x) => b.map((y) => product(x, y))));
}

function without(atoms: readonly Atom[], factors: readonly Atom[]): Atom[] | undefined {
  const rest = [...atoms];
  for (const factor of factors) {
    const at = rest.indexOf(factor);
    if (at < 0) return undefined;
    rest.splice(at, 1);
  }
  return rest;
}

/** The quotient of a long division in whole numbers. */
export function quotientOf(dividend: Terms, divisor: Terms): Terms {
  const [lead] = divisor;
  const quotient: Term[] = [];
  for (let rest = dividend; lead !== undefined && rest.length > 0; ) {
    const [first] = rest;
    const atoms = without(first.atoms, lead.atoms);
    const coefficient = Math.trunc(first.coefficient / lead.coefficient);
    // Past 2⁵³ a subtraction would leave the term as it was, for ever.
    if (atoms === undefined || coefficient === 0 || !Number.isSafeInteger(first.coefficient)) rest = rest.slice(1);
    else {
      quotient.push({ coefficient, atoms });
      rest = collected([...rest, ...multiplied([{ coefficient: -coefficient, atoms }], divisor)]);
    }
  }
  return collected(quotient);
}

function leastOfTerm({ coefficient, atoms }: Term): number {
  if (atoms.length > 0 && coefficient < 0) return -Infinity;
  if (atoms.length > 1 && atoms.some(({ least }) => least < 0)) return -Infinity;
  return atoms.reduce((product, { least }) => product * least, coefficient);
}

/** Bounds the search, which could otherwise follow a chain of a thousand strided layers. */
const MOST_SUBSTITUTIONS = 8;

/** A number that the polynomial is never under. Putting bounds in the place of atoms lets terms cancel. */
export function leastOf(terms: Terms, substitutions: number = MOST_SUBSTITUTIONS): number {
  const plain = terms.reduce((sum, term) => sum + leastOfTerm(term), 0);
  const boundIn = ({ coefficient, atoms: [latest, ...others] }: Term): Terms | undefined =>
    others.some(({ least }) => least < 0) ? undefined : coefficient > 0 ? latest?.below : latest?.above;
  const [chosen] = terms.filter(boundIn).sort((a, b) => b.atoms[0].id - a.atoms[0].id);
  if (plain >= 0 || chosen === undefined || substitutions === 0) return plain;
  const bounded = multiplied(
    [{ coefficient: chosen.coefficient, atoms: chosen.atoms.slice(1) }],
    boundIn(chosen) ?? [],
  );
  return Math.max(
    plain,
    leastOf(collected([...terms.filter((term) => term !== chosen), ...bounded]), substitutions - 1),
  );
}

export function valueOfTerms(terms: Terms, valueOfAtom: (atom: Atom) => number): number {
  let sum = 0;
  for (const { coefficient, atoms } of terms) {
    let product = coefficient;
    for (const atom of atoms) product *= valueOfAtom(atom);
    sum += product;
  }
  return sum;
}

export function printTerms(terms: Terms): string {
  const printTerm = ({ coefficient, atoms }: Term): string =>
    [...(coefficient === 1 && atoms.length > 0 ? [] : [coefficient]), ...atoms.map(({ id }) => `n${id}`)].join("*");
  const text = terms.map(printTerm).join("+").replaceAll("+-", "-");
  return terms.length > 1 ? `(${text})` : text;
}
