import {
  type Access,
  type Address,
  type IrValue,
  isVector,
  type MatrixOperation,
  type Name,
  type Routine,
  type Statement,
} from "../ir/index.ts";
import { controlRegion } from "../memory/control.ts";
import { printRegion } from "./print-program.ts";

const signed = (offset: number): string => (offset === 0 ? "" : offset < 0 ? String(offset) : `+${offset}`);
const printAll = (values: readonly IrValue[]): string => values.map(printValue).join(", ");
const printName = ({ type, id }: Name): string => `${type === "pointer" ? "p" : isVector(type) ? "v" : "n"}${id}`;
const printAddress = ({ pointer, offset }: Address): string => printValue(pointer) + signed(offset);

/** Reads `float32[p1+32, 3:4]`: three lanes from 32 bytes past the pointer on, which lie four bytes apart. */
function printAccess({ address, stored, stride, count }: Access): string {
  return `${stored}[${printAddress(address)}${stride === 0 ? "" : `, ${count}:${stride}`}]`;
}

function printValue(value: IrValue): string {
  switch (value.kind) {
    case "name":
      return printName(value);
    case "constant":
      return Object.is(value.value, -0) ? "-0" : String(value.value);
    case "apply": {
      const changesType = value.primitive === "convert" || value.primitive === "reinterpret";
      return `${value.primitive}${changesType ? `<${value.type}>` : ""}(${printAll(value.operands)})`;
    }
    case "library":
      return `library.${value.name}(${printAll(value.operands)})`;
    case "load":
      return printAccess(value);
    case "gather":
      return `${value.stored}[${value.addresses.map(printAddress).join(" | ")}]`;
    case "lane":
      return `${printValue(value.vector)}.${value.lane}`;
    case "lanes":
      return `lanes(${printAll(value.operands)})`;
    case "firstLanes":
      return `firstLanes(${value.count})`;
    case "matrixSums":
      return `matrix[${printValue(value.row)}].${value.vector}`;
    case "fold":
      return `fold<${value.primitive}>(${printValue(value.vector)}, ${value.count})`;
    case "region": {
      const { region, offset, ports } = value;
      const name = region === controlRegion ? "control" : printRegion(region);
      return `&${name}${ports ? `@${printValue(ports)}` : ""}${signed(offset)}`;
    }
  }
}

function printMatrixOperation(operation: MatrixOperation): string {
  if (operation.step === "open") return `open ${operation.rows}×${operation.depth}`;
  if (operation.step !== "add") return operation.step;
  const rows = [operation.left, operation.right].map(
    ({ address, stride }) => `[${printAddress(address)}:${printValue(stride)}]`,
  );
  return `add ${rows.join(" ")}`;
}

function printBlock(body: readonly Statement[], titleOf: (routine: Routine) => string): string[] {
  const inner = (block: readonly Statement[]): string[] => printBlock(block, titleOf);
  const carrying = (carried: ReadonlySet<Name>): string => (carried.size ? ` carrying ${printAll([...carried])}` : "");
  const linesOf = (statement: Statement): string | string[] => {
    switch (statement.kind) {
      case "let":
        return `${printName(statement.name)}: ${statement.name.type} = ${printValue(statement.value)}`;
      case "set":
        return `${printName(statement.name)} = ${printValue(statement.value)}`;
      case "store":
        return `${printAccess(statement)} = ${printValue(statement.value)}`;
      case "prefetch":
        return `prefetch ${printAddress(statement.address)}`;
      case "matrix":
        return `matrix ${printMatrixOperation(statement.operation)}`;
      case "if": {
        const otherwise = statement.otherwise.length > 0 ? ["else", ...inner(statement.otherwise)] : [];
        return [`if ${printValue(statement.condition)}`, ...inner(statement.body), ...otherwise];
      }
      case "repeat":
        return [`repeat ${printValue(statement.count)}${carrying(statement.carried)}`, ...inner(statement.body)];
      case "while":
        return [`while ${printValue(statement.condition)}${carrying(statement.carried)}`, ...inner(statement.body)];
      case "call":
        return `${titleOf(statement.routine)}(${printAll(statement.operands)})`;
      case "share":
        return `share ${printValue(statement.count)} of ${titleOf(statement.routine)}(${printAll([statement.ports, statement.round])})`;
      case "host":
      case "mark":
        return `${statement.kind} ${statement.step}`;
    }
  };
  return body.flatMap(linesOf).map((line) => `  ${line}`);
}

/** Each routine that `entry` reaches, before its callers. Equal ones are printed once. */
export function printRoutines(entry: Routine): string {
  const titlesByText = new Map<string, string>();
  function titleOf({ label, names, parameterCount, body, result }: Routine): string {
    const lines = [...printBlock(body, titleOf), ...(result ? [`  return ${printValue(result)}`] : [])];
    const text = [`(${printAll(names.slice(0, parameterCount))})`, ...lines].join("\n");
    const title = titlesByText.get(text) ?? `${label}${titlesByText.size}`;
    titlesByText.set(text, title);
    return title;
  }
  titleOf(entry);
  return Array.from(titlesByText, ([text, title]) => title + text).join("\n\n");
}
