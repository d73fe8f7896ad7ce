import type { Form } from "../code/instructions.ts";
import { encode } from "./encode.ts";
import { print } from "./print.ts";
import { encodingOf, type Prefixing } from "./rows.ts";
import {
  avx2Rows,
  avx512Rows,
  type Row,
  type ScalarName,
  scalarRows,
  type TileName,
  tileRows,
  type VectorName,
  vectorRows,
  vexRows,
} from "./table.ts";

export function formOf(name: string, row: Row, prefixing: Prefixing, size: number, isMasked = false): Form {
  const encoding = encodingOf(name, row, prefixing, size, isMasked);
  const first = row[1][0] === "=" ? "writes" : row[1][0] === "+" ? "updates" : "reads";
  const index = encoding.slots.findIndex(({ field }, i) => field === "M" && (i > 0 || first === "reads"));
  return {
    first,
    foldable: index < 0 ? undefined : { index, bytes: encoding.slots[index].memoryBytes },
    encode: (code, operands) => encode(encoding, code, operands),
    print: (operands) => print(encoding, operands),
  };
}

function cached<Name extends string>(make: (name: Name, size: number) => Form): (name: Name, size: number) => Form {
  const bySize: Map<Name, Form>[] = [];
  return (name, size) => {
    bySize[size] ??= new Map();
    const form = bySize[size].get(name) ?? make(name, size);
    bySize[size].set(name, form);
    return form;
  };
}

const scalars = cached<ScalarName>((name, size) =>
  name in vexRows
    ? formOf(name, vexRows[name as keyof typeof vexRows], "vex", size)
    : formOf(name, scalarRows[name as keyof typeof scalarRows], "legacy", size),
);

export const scalar = (name: ScalarName, bytes = 4): Form => scalars(name, bytes);

const tiles = cached<TileName>((name, size) => formOf(name, tileRows[name], "vex", size));

export const tile = (name: TileName): Form => tiles(name, 16);

type VectorForms = (name: VectorName, size: number) => Form;

const allVectorRows: Readonly<Record<VectorName, Row>> = { ...vectorRows, ...avx2Rows, ...avx512Rows };

/** What has no operand of the instruction's size is always encoded as one of 16 bytes. */
function vectorForms(prefixing: Prefixing, isMasked: boolean): VectorForms {
  return cached((name, size) => {
    const row = allVectorRows[name];
    return formOf(name, row, prefixing, /[A-Z][vhq]/.test(row[1]) ? size : 16, isMasked);
  });
}

export const vex: VectorForms = vectorForms("vex", false);
export const evex: VectorForms = vectorForms("evex", false);
export const masked: VectorForms = vectorForms("evex", true);
