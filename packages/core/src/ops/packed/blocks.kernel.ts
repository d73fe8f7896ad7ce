import type { Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { numberData } from "../strided.ts";
import type { Field, Formula } from "./fields.ts";
import { formulaOf } from "./formats.ts";
import { formatOf, type PackedFormat, packedBlocks } from "./rules.ts";

/** Gives a value for each element of the block that starts at a byte. The array is the decoder's own, and is used again. */
type Decoder = (start: number) => Float32Array;

function fieldDecoder({ span, pieces, lanes, laneOf, table }: Field, bytes: Uint8Array, elements: number): Decoder {
  const values = new Float32Array(elements);
  return (start) => {
    for (let first = 0; first < elements; first += span) {
      let code = 0;
      for (let i = pieces.length - 1; i >= 0; i--) {
        const [width, bitOf] = pieces[i];
        const bit = bitOf(first / span);
        const at = start + (bit >> 3);
        const pair = bytes[at] | (bytes[Math.min(at + 1, bytes.length - 1)] << 8);
        code = (code << width) | ((pair >> (bit & 7)) & ((1 << width) - 1));
      }
      for (let at = first; at < Math.min(first + span, elements); at++) values[at] = table[code * lanes + laneOf(at)];
    }
    return values;
  };
}

function decoderOf(formula: Formula, bytes: Uint8Array, elements: number): Decoder {
  if (!("op" in formula)) return fieldDecoder(formula, bytes, elements);
  const [first, ...rest] = formula.operands.map((operand) => decoderOf(operand, bytes, elements));
  return (start) => {
    const values = first(start);
    for (const decode of rest) {
      const other = decode(start);
      if (formula.op === "Add") for (let i = 0; i < elements; i++) values[i] += other[i];
      else for (let i = 0; i < elements; i++) values[i] *= other[i];
    }
    return values;
  };
}

export function decodeBlocks(format: PackedFormat, bytes: Uint8Array, output: Tensor): Tensor {
  const [elements, blockBytes] = packedBlocks[format];
  const decode = decoderOf(formulaOf(format), bytes, elements);
  for (let block = 0; block * blockBytes < bytes.length; block++) {
    numberData(output).set(decode(block * blockBytes), block * elements);
  }
  return output;
}

export function dequantizePacked(node: KernelContext): Tensor[] {
  return [decodeBlocks(formatOf(node.attributes), node.tensor(0).data as Uint8Array, node.output(0))];
}
