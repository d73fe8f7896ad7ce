import { InvalidArgumentError } from "commander";

/** Makes a parser for an option that counts something. */
export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number, ${least} or more.`);
  };
}
