import { type Algebra, estimateOf, isVariable, phaseOf, type Size, type Sizes, type Variable } from "./size.ts";
import {
  type Atom,
  collected,
  constantTerms,
  leastOf,
  multiplied,
  printTerms,
  quotientOf,
  scaled,
  type Terms,
  valueOfTerms,
} from "./terms.ts";

interface Polynomial extends Variable {
  readonly terms: Terms;
  least?: number;
}

/** An atom that the host computes from earlier ones. */
export interface Definition {
  readonly atom: Atom;
  readonly label: string;
  readonly operands: Sizes;
  compute(...values: number[]): number;
}

/** Bounds are found in fractions, which round. */
const ROUNDING = 1e-6;
/** Layers that halve a size would otherwise take a guess down to nothing. */
const LEAST_ESTIMATE = 2;

const termsOf = (size: Size): Terms => (isVariable(size) ? (size as Polynomial).terms : constantTerms(size));
const greatestDivisor = (a: number, b: number): number => (b === 0 ? Math.abs(a) : greatestDivisor(b, a % b));

/** The sizes of one compilation, as polynomials with whole coefficients. */
export class Polynomials implements Algebra {
  readonly definitions: Definition[] = [];
  /** What each word of the table of sizes holds. */
  readonly words: Size[] = [];
  readonly #byText = new Map<string, Polynomial>();
  readonly #results = new Map<string, Size>();
  readonly #wordsByText = new Map<string, number>();
  readonly #floors = new Map<Size, number>();
  #atomCount = 0;

  get atomCount(): number {
    return this.#atomCount;
  }

  /** A size that the host binds when `phase` begins. */
  symbol(phase: number, estimate: number, least = 0): Variable {
    return this.#variableOf({ id: this.#atomCount++, phase, estimate, least });
  }

  /** A symbol's place among the values that `evaluate` takes. */
  idOf(symbol: Variable): number {
    return termsOf(symbol)[0].atoms[0].id;
  }

  evaluate(size: Size, values: Float64Array): number {
    return isVariable(size) ? valueOfTerms(termsOf(size), ({ id }) => values[id]) : size;
  }

  /** Computes the atoms of a phase, whose symbols `values` has. */
  define(definitions: readonly Definition[], values: Float64Array): void {
    for (const { atom, operands, compute } of definitions)
      values[atom.id] = compute(...operands.map((operand) => this.evaluate(operand, values)));
  }

  /** Those of the definitions whose values follow from some symbols. */
  dependents(definitions: readonly Definition[], symbols: readonly Variable[]): Definition[] {
    const reached = new Set(symbols.map((symbol) => this.idOf(symbol)));
    const isReached = (size: Size): boolean =>
      termsOf(size).some(({ atoms }) => atoms.some(({ id }) => reached.has(id)));
    return definitions.filter(({ atom, operands }) => operands.some(isReached) && reached.add(atom.id));
  }

  add(a: Size, b: Size): Size {
    if (a === 0 || b === 0) return a === 0 ? b : a;
    return this.#once(`${a} + ${b}`, () => this.#sizeOf(collected([...termsOf(a), ...termsOf(b)])));
  }

  multiply(a: Size, b: Size): Size {
    if (a === 1 || b === 1) return a === 1 ? b : a;
    if (a === 0 || b === 0) return 0;
    return this.#once(`${a} * ${b}`, () => this.#sizeOf(multiplied(termsOf(a), termsOf(b))));
  }

  wholePart(a: Size, b: Size): Size {
    return this.#once(`${a} / ${b}`, () => this.#sizeOf(quotientOf(termsOf(a), termsOf(b))));
  }

  floorDivide(a: Size, b: Size): Size {
    if (b === 0 || b === 1) return b === 0 ? 0 : a;
    return this.#once(`floor ${a} ${b}`, () => {
      if (!isVariable(b)) return this.#floorDivide(termsOf(a), b);
      const compute = (x: number, y: number): number => (y === 0 ? 0 : Math.floor(x / y));
      return this.derived("floor", [a, b], compute, leastOf(termsOf(a)) >= 0 ? 0 : -Infinity);
    });
  }

  positivePart(a: Variable): Size {
    const negated = this.multiply(a, -1) as Variable;
    if (this.leastOf(a) >= 0) return a;
    if (this.leastOf(negated) >= 0) return 0;
    const terms = termsOf(a);
    // One sign has the atom, so that what is spelled with the other still cancels against it.
    if (terms[0].coefficient < 0) return this.add(a, this.positivePart(negated));
    const unsigned = terms.filter(({ atoms, coefficient }) => atoms.length > 0 || coefficient > 0);
    const above = leastOf(unsigned) >= 0 ? unsigned : undefined;
    return this.derived("positive", [a], (x) => Math.max(x, 0), 0, { below: terms, ...(above && { above }) });
  }

  derived(
    label: string,
    operands: Sizes,
    compute: Definition["compute"],
    least: number,
    bounds?: Pick<Atom, "below" | "above">,
  ): Size {
    return this.#once(`${label}(${operands})`, () => {
      const guess = compute(...operands.map((operand) => Math.round(estimateOf(operand))));
      const estimate = Math.max(guess || 0, LEAST_ESTIMATE);
      const atom = { id: this.#atomCount++, phase: Math.max(...operands.map(phaseOf)), estimate, least, ...bounds };
      this.definitions.push({ atom, label, operands, compute });
      return this.#variableOf(atom);
    });
  }

  leastOf(a: Variable): number {
    const polynomial = a as Polynomial;
    polynomial.least ??= Math.ceil(leastOf(polynomial.terms) - ROUNDING);
    const fixed = this.constantOf(a);
    return Math.max(polynomial.least, (this.#floors.get(this.add(a, -fixed)) ?? -Infinity) + fixed);
  }

  /** Takes it that `a` is not negative, which a run checks as soon as it knows `a`. */
  learn(a: Variable): void {
    const fixed = this.constantOf(a);
    this.#floors.set(this.add(a, -fixed), -fixed);
  }

  constantOf(a: Variable): number {
    const last = termsOf(a).at(-1);
    return last?.atoms.length === 0 ? last.coefficient : 0;
  }

  wordOf(sizes: Sizes): number {
    const word = this.#wordsByText.get(`${sizes}`) ?? this.words.push(...sizes) - sizes.length;
    this.#wordsByText.set(`${sizes}`, word);
    return word;
  }

  /** Whole multiples of the divisor come out of the floor, so that equal quotients share an atom. */
  #floorDivide(terms: Terms, divisor: number): Size {
    const wholes = terms.map(({ coefficient, atoms }) => ({
      atoms,
      coefficient: atoms.length === 0 || coefficient % divisor === 0 ? Math.floor(coefficient / divisor) : 0,
    }));
    const rest = collected([...terms, ...scaled(wholes, -divisor)]);
    const common = rest.reduce(
      (all, term) => (term.atoms.length ? greatestDivisor(all, term.coefficient) : all),
      divisor,
    );
    const reduced = collected(rest.map((term) => ({ ...term, coefficient: Math.floor(term.coefficient / common) })));
    const whole = this.#sizeOf(collected(wholes));
    if (reduced.length === 0) return whole;
    const by = divisor / common;
    const below = scaled(collected([...reduced, ...constantTerms(1 - by)]), 1 / by);
    const least = Math.floor(Math.ceil(leastOf(reduced) - ROUNDING) / by);
    const bounds = { below, above: scaled(reduced, 1 / by) };
    const floor = this.derived("floor", [this.#sizeOf(reduced), by], (x, y) => Math.floor(x / y), least, bounds);
    return this.add(whole, floor);
  }

  #variableOf(atom: Atom): Variable {
    return this.#sizeOf([{ coefficient: 1, atoms: [atom] }]) as Variable;
  }

  #sizeOf(terms: Terms): Size {
    if (terms.length === 0 || terms[0].atoms.length === 0) return terms[0]?.coefficient ?? 0;
    const text = printTerms(terms);
    const polynomial = this.#byText.get(text) ?? {
      algebra: this,
      terms,
      estimate: valueOfTerms(terms, ({ estimate }) => estimate),
      phase: Math.max(...terms.flatMap(({ atoms }) => atoms.map(({ phase }) => phase))),
      toString: () => text,
    };
    this.#byText.set(text, polynomial);
    return polynomial;
  }

  #once(key: string, make: () => Size): Size {
    const result = this.#results.get(key) ?? make();
    this.#results.set(key, result);
    return result;
  }
}
