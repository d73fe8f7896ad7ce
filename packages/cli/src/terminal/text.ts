// What a terminal acts on, or what reorders or hides the text around it.
const UNSAFE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufffe\uffff]/gu;
const LONGEST_TEXT_SHOWN = 200;

/** One line of text with its controls spelled out, as JSON spells them. */
export function inert(text: string): string {
  return text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function inertLines(text: string): string {
  return text.split("\n").map(inert).join("\n");
}

export function shortened(text: string): string {
  return text.length > LONGEST_TEXT_SHOWN ? `${text.slice(0, LONGEST_TEXT_SHOWN)}…` : text;
}
