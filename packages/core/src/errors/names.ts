import { distance } from "fastest-levenshtein";

const LONGEST_NAME_SHOWN = 200;
const SUGGESTIONS = 5;

/** Quotes text from a model or a user, so that none of it acts on a terminal or passes for part of the message. */
export function quote(text: string): string {
  const shown = text.length > LONGEST_NAME_SHOWN ? `${text.slice(0, LONGEST_NAME_SHOWN)}…` : text;
  // JSON leaves the C1 controls and the bidirectional overrides as they are.
  return JSON.stringify(shown).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** An operator's or a dimension's name: bare when it is a plain identifier, else quoted. */
export function quoteIfOdd(text: string): string {
  return /^[\w.]{1,200}$/.test(text) ? text : quote(text);
}

export function quoteAll(names: Iterable<string>): string {
  return Array.from(names, quote).join(", ");
}

/** A sentence that lists the known names most like `unknown`, nearest first. */
export function suggestNames(unknown: string, known: Iterable<string>, most: number = SUGGESTIONS): string {
  const simplified = (name: string): string => name.slice(0, LONGEST_NAME_SHOWN).toLowerCase();
  const wanted = simplified(unknown);
  const ranked = Array.from(new Set(known), (name) => ({ name, gap: distance(wanted, simplified(name)) }));
  if (ranked.length === 0) return "There are none.";
  ranked.sort((a, b) => a.gap - b.gap);
  const nearest = quoteAll(ranked.slice(0, most).map(({ name }) => name));
  return ranked.length > most ? `The nearest names are ${nearest}.` : `The known names are ${nearest}.`;
}
