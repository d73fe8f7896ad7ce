const SQRT_PI = Math.sqrt(Math.PI);
/** Below this the series converges faster, and above it the continued fraction. */
const TAIL = 2.5;
const FRACTION_DEPTH = 40;

function erfBySeries(x: number): number {
  let sum = x;
  for (let odd = 3, term = x; Math.abs(term) > 1e-17 * Math.abs(sum); odd += 2) {
    term *= (2 * x * x) / odd;
    sum += term;
  }
  return (2 / SQRT_PI) * Math.exp(-x * x) * sum;
}

/** `1 - erf(x)`, without the cancellation that loses the tail. */
export function erfc(x: number): number {
  if (!(x > TAIL)) return 1 - erf(x);
  let fraction = x;
  for (let k = FRACTION_DEPTH; k > 0; k--) fraction = x + k / 2 / fraction;
  return Math.exp(-x * x) / (SQRT_PI * fraction);
}

export function erf(x: number): number {
  return Math.abs(x) > TAIL ? Math.sign(x) * (1 - erfc(Math.abs(x))) : erfBySeries(x);
}

export function roundHalfToEven(x: number): number {
  const rounded = Math.round(x);
  return rounded - x === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** C's `pow`, which unlike JavaScript's gives 1 for a base of 1 whatever the exponent, and for -1 to an infinite one. */
export function power(base: number, exponent: number): number {
  if (exponent === 2) return base * base;
  return base === 1 || (base === -1 && Math.abs(exponent) === Number.POSITIVE_INFINITY) ? 1 : base ** exponent;
}

/** Exact in the low 64 bits. A negative exponent truncates, as division does. */
export function integerPower(base: bigint, exponent: bigint): bigint {
  if (exponent < 0n) return base === 1n || base === -1n ? integerPower(base, -exponent) : 0n;
  let result = 1n;
  for (let square = base, rest = exponent; rest > 0n; rest >>= 1n, square = BigInt.asIntN(64, square * square)) {
    if (rest & 1n) result = BigInt.asIntN(64, result * square);
  }
  return result;
}
