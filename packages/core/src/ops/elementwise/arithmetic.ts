// biome-ignore-all lint/complexity/useMathMinMax: Math.min and Math.max do not take bigints.
import type { Arithmetic } from "./map.ts";

export const add: Arithmetic = { number: (a, b) => a + b, bigint: (a, b) => a + b };
export const subtract: Arithmetic = { number: (a, b) => a - b, bigint: (a, b) => a - b };
export const multiply: Arithmetic = { number: (a, b) => a * b, integer: Math.imul, bigint: (a, b) => a * b };
export const minimum: Arithmetic = { number: Math.min, bigint: (a, b) => (a < b ? a : b) };
export const maximum: Arithmetic = { number: Math.max, bigint: (a, b) => (a > b ? a : b) };

/** An integer array truncates what it stores, and turns the results of a division by zero into 0. */
export const divide: Arithmetic = { number: (a, b) => a / b, bigint: (a, b) => (b === 0n ? 0n : a / b) };

/** Has the sign of the dividend. */
export const remainder: Arithmetic = { number: (a, b) => a % b, bigint: (a, b) => (b === 0n ? 0n : a % b) };

/** Has the sign of the divisor. */
export const modulo: Arithmetic = {
  number(a, b) {
    const rest = a % b;
    if (rest === 0) return 0 * Math.sign(b);
    return rest < 0 !== b < 0 ? rest + b : rest;
  },
  bigint: (a, b) => (b === 0n ? 0n : ((a % b) + b) % b),
};

export const and: Arithmetic = { number: (a, b) => a & b, bigint: (a, b) => a & b };
export const or: Arithmetic = { number: (a, b) => a | b, bigint: (a, b) => a | b };
export const xor: Arithmetic = { number: (a, b) => a ^ b, bigint: (a, b) => a ^ b };

// JavaScript takes the count modulo 32, but a negative one, or one past the width, must leave nothing but the sign.
export const shiftLeft: Arithmetic = {
  number: (a, b) => (b >= 0 && b < 32 ? a << b : 0),
  bigint: (a, b) => (b >= 0n && b < 64n ? a << b : 0n),
};
export const shiftRight: Arithmetic = {
  number: (a, b) => Math.floor(a / 2 ** (b >= 0 && b < 32 ? b : 32)),
  bigint: (a, b) => a >> (b >= 0n && b < 64n ? b : 64n),
};
