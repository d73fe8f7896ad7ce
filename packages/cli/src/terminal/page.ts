import Table from "cli-table3";
import picocolors from "picocolors";
import { inert, inertLines } from "./text.ts";

export type Tone = "bold" | "dim" | "green" | "red" | "yellow";
export type Cell = string | { readonly text: string; readonly tone: Tone };

export interface TableOptions {
  readonly head?: readonly string[];
  /** The positions of the columns that hold figures. */
  readonly right?: readonly number[];
}

const BORDERS = ["top", "bottom"].flatMap((side) => [side, `${side}-mid`, `${side}-left`, `${side}-right`]);
const NO_BORDERS = Object.fromEntries(
  [...BORDERS, "left", "left-mid", "mid", "mid-mid", "right", "right-mid", "middle"].map((part) => [part, ""]),
);

/** A verb's answer for people. All text passes through here, so none that came from a file acts on the terminal. */
export class Page {
  readonly #lines: string[] = [];
  readonly #colors: Record<Tone, (text: string) => string>;

  constructor(hasColors: boolean) {
    this.#colors = picocolors.createColors(hasColors);
  }

  /** Starts a section. */
  heading(title: string, detail = ""): this {
    return this.gap().line({ text: title, tone: "bold" }, detail);
  }

  gap(): this {
    if (this.#lines.length > 0 && this.#lines.at(-1) !== "") this.#lines.push("");
    return this;
  }

  line(...cells: readonly Cell[]): this {
    this.#lines.push(cells.map((cell) => this.#paint(cell)).join(" "));
    return this;
  }

  /** Text of our own that has several lines, such as an error's message. */
  paragraph(text: string, indent = ""): this {
    for (const line of inertLines(text).split("\n")) this.#lines.push(indent + line);
    return this;
  }

  table(rows: readonly (readonly Cell[])[], { head, right = [] }: TableOptions = {}): this {
    const all = head === undefined ? rows : [head.map((text): Cell => ({ text, tone: "dim" })), ...rows];
    if (rows.length === 0) return this;
    const table = new Table({
      chars: NO_BORDERS,
      style: { head: [], border: [], "padding-left": 2, "padding-right": 0 },
      colAligns: all[0].map((_, column) => (right.includes(column) ? "right" : "left")),
    });
    for (const row of all) table.push(all[0].map((_, column) => this.#paint(row[column] ?? "")));
    this.#lines.push(...table.toString().split("\n"));
    return this;
  }

  toString(): string {
    return this.#lines.map((line) => `${line.trimEnd()}\n`).join("");
  }

  #paint(cell: Cell): string {
    return typeof cell === "string" ? inert(cell) : this.#colors[cell.tone](inert(cell.text));
  }
}
