// Turns a page's examples into one program, whose lines keep the numbers that they have in the page.
import * as sardonyx from "sardonyx";

const BLOCK = /^```(\w*)\n(.*?)^```$/gms;
const IMPORT = /^import\b[^;]*;/gm;
/** A block whose first line names a file of the project is quoted from it. */
const EXCERPT = /^\/\/ ((?:packages|apps|test)\/\S+)\n(.*)$/s;

/** What a reference page may take for granted, beside Sardonyx's own names. */
const GIVENS = [
  'import { sampleDigit as givenDigit } from "sardonyx/digits";',
  "const image = givenDigit.data, frames = [new Float32Array(576)], signal = new AbortController().signal;",
].join(" ");

export function blocksOf(text: string, ...languages: string[]) {
  return Array.from(text.matchAll(BLOCK))
    .filter(([, language, code]) => languages.includes(language) && !EXCERPT.test(code))
    .map(({ 2: code, index }) => ({ code, line: text.slice(0, index).split("\n").length }));
}

export function excerptsOf(text: string) {
  return Array.from(text.matchAll(BLOCK)).flatMap(([, , block]) => {
    const [, path, code] = EXCERPT.exec(block) ?? [];
    return path ? [{ path, code }] : [];
  });
}

/** Each block has a scope within that of the one before, so it may use a name or take it over. */
export function programOf(blocks: ReturnType<typeof blocksOf>, { standsAlone }: { standsAlone: boolean }) {
  const imports = [...new Set(blocks.flatMap(({ code }) => code.match(IMPORT) ?? []))].join("\n");
  const unimported = Object.keys(sardonyx).filter((name) => !new RegExp(`\\b${name}\\b`).test(imports));
  let program = standsAlone ? "" : `import { ${unimported} } from "sardonyx"; ${GIVENS}`;
  for (const { code, line } of blocks) {
    const body = code.replace(IMPORT, (statement) => statement.replace(/.+/g, ""));
    program += `${"\n".repeat(line - program.split("\n").length)}{\n${body}`;
  }
  return `${program}${"}".repeat(blocks.length)}\n${imports}\nexport {};\n`;
}
