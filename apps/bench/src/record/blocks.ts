// A block is the text between `<!-- name -->` and `<!-- /name -->` in a Markdown page.

function boundsOf(page: string, name: string): [start: number, end: number] | undefined {
  const opening = `<!-- ${name} -->`;
  const start = page.indexOf(opening);
  const end = page.indexOf(`<!-- /${name} -->`, start);
  return start < 0 || end < 0 ? undefined : [start + opening.length, end];
}

export function readBlock(page: string, name: string): string | undefined {
  const bounds = boundsOf(page, name);
  return bounds && page.slice(...bounds).trim();
}

export function replaceBlock(page: string, name: string, text: string): string {
  const bounds = boundsOf(page, name);
  if (bounds === undefined) throw new Error(`The page has no block from <!-- ${name} --> to <!-- /${name} -->.`);
  return `${page.slice(0, bounds[0])}\n\n${text}\n\n${page.slice(bounds[1])}`;
}

/** The cells of each row of a block's first table, its header first. */
export function firstTableOf(block: string): string[][] {
  const lines = /(^\|.*\n?)+/m.exec(block)?.[0].trim().split("\n") ?? [];
  const cellsOf = (line: string): string[] =>
    line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim());
  return lines.map(cellsOf).filter((_, row) => row !== 1);
}
