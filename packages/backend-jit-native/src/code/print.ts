import type { Label, Line } from "./instructions.ts";

/** A routine as GNU's assembler reads it. Its first line is its label, and the others are named after that. */
export function printAssembly(lines: readonly Line[]): string {
  const [title, ...inner] = lines.filter((line) => line.kind === "label");
  const renamed = new Map<unknown, Label>(
    inner.map((each, i) => [each, { ...each, name: `.${title.name}_${each.name}${i}` }]),
  );
  return lines
    .map((line) =>
      line.kind === "label"
        ? `${(renamed.get(line) ?? line).name}:`
        : `  ${line.form.print(line.operands.map((operand) => renamed.get(operand) ?? operand))}`,
    )
    .join("\n");
}
