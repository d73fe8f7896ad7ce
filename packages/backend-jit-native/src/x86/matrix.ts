// The IR's matrix unit, on AMX. Its sums are up to four tiles: the upper and the lower half of the rows, by two vectors.
import { advance, type Int, int, type MatrixOperation, type MatrixRows, mul } from "@sardonyx/compiler/ir";
import { range } from "@sardonyx/core/kit";
import { FRAME_ALIGNMENT } from "../code/architecture.ts";
import { type Memory, memory, type Physical, physical, type Virtual } from "../code/instructions.ts";
import { past, type Selector } from "../code/selector.ts";
import { scalar, tile } from "./forms.ts";
import { heapAt, onVectors, RAX, RDX, STACK } from "./writer.ts";

const TILE_ROWS = 16;
const VECTOR_BYTES = 64;
const VECTORS = [0, 1];
const ROW_BYTES = VECTORS.length * VECTOR_BYTES;
/** The kept sums lie in the frame, past the operands of calls to the C library. */
const KEPT_AT = FRAME_ALIGNMENT;

const sums = (half: number, vector: number): Physical => physical("vector", 2 * half + vector);
const leftTile = (half: number): Physical => physical("vector", 4 + half);
const rightTile = (vector: number): Physical => physical("vector", 6 + vector);

/** For each routine that has opened the unit, how many rows each half has. */
const opened = new WeakMap<Selector, readonly number[]>();

/** The operand of `ldtilecfg`: the palette 1, then each tile's width from byte 16 on, and its rows from byte 48 on. */
function configuration(halves: readonly number[], depth: number): Int32Array {
  const bytes = new Uint8Array(VECTOR_BYTES);
  const shape = ({ number }: Physical, rows: number, width: number): void => {
    bytes[16 + 2 * number] = width;
    bytes[48 + number] = rows;
  };
  bytes[0] = 1;
  for (const vector of VECTORS) shape(rightTile(vector), depth, VECTOR_BYTES);
  for (const [half, rows] of halves.entries()) {
    shape(leftTile(half), rows, 4 * depth);
    for (const vector of VECTORS) shape(sums(half, vector), rows, VECTOR_BYTES);
  }
  return new Int32Array(bytes.buffer);
}

function open(out: Selector, rows: number, depth: number): void {
  const halves = rows <= TILE_ROWS ? [rows] : [Math.ceil(rows / 2), Math.floor(rows / 2)];
  const words = configuration(halves, depth);
  opened.set(out, halves);
  out.outgoingBytes = Math.max(out.outgoingBytes, KEPT_AT + rows * ROW_BYTES);
  out.emit(tile("ldtilecfg"), out.pooled(`tiles ${rows} ${depth}`, "int32", (lane) => words[lane]).home as Memory);
}

function loadTile(out: Selector, into: Physical, { address, stride }: MatrixRows): void {
  const [start, distance] = [heapAt(out, address), out.value(stride)];
  out.emit(scalar("lea", 8), RAX, start);
  out.emit(scalar("movsxd"), RDX, distance);
  out.emit(tile("tileloadd"), into, memory(RAX, 0, RDX));
}

function fromRow({ address, stride }: MatrixRows, row: number): MatrixRows {
  if (stride.kind === "constant") return { stride, address: past(address, row * Number(stride.value)) };
  return {
    stride,
    address: { pointer: advance(advance(address.pointer, address.offset), mul(stride, int(row))), offset: 0 },
  };
}

function add(out: Selector, halves: readonly number[], left: MatrixRows, right: MatrixRows): void {
  for (const half of halves.keys()) {
    loadTile(out, leftTile(half), half === 0 ? left : fromRow(left, halves[0]));
    for (const vector of VECTORS) {
      if (half === 0)
        loadTile(out, rightTile(vector), { ...right, address: past(right.address, vector * VECTOR_BYTES) });
      out.emit(tile("tdpbusd"), sums(half, vector), leftTile(half), rightTile(vector));
    }
  }
}

export function matrix(out: Selector, operation: MatrixOperation): void {
  const halves = opened.get(out) ?? [];
  const all = range(halves.length).flatMap((half) => VECTORS.map((vector) => [half, vector]));
  switch (operation.step) {
    case "open":
      open(out, operation.rows, operation.depth);
      break;
    case "clear":
      for (const [half, vector] of all) out.emit(tile("tilezero"), sums(half, vector));
      break;
    case "add":
      add(out, halves, operation.left, operation.right);
      break;
    case "keep":
      out.emit(scalar("mov.constant"), RDX, ROW_BYTES);
      for (const [half, vector] of all) {
        const place = memory(STACK, KEPT_AT + half * halves[0] * ROW_BYTES + vector * VECTOR_BYTES, RDX);
        out.emit(tile("tilestored"), place, sums(half, vector));
      }
      break;
    case "close":
      out.emit(tile("tilerelease"));
      break;
  }
}

export function matrixSums(out: Selector, row: Int, vector: number): Virtual {
  const start = out.remember("row", [out.value(row)], () => out.value(mul(row, int(ROW_BYTES))));
  return onVectors(out, "vmovups", memory(STACK, KEPT_AT + vector * VECTOR_BYTES, start));
}
