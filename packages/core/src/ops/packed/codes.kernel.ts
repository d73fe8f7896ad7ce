import { fail } from "../../errors/index.ts";
import { dtypeFromCode, dtypeInfo, type Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { resolveAxis } from "../dims.ts";
import { numberData, splitAtAxis } from "../strided.ts";
import { groupingOf } from "./rules.ts";

/** One line of the input along the axis, and that of the output. Reading past its end gives 0; writing there does nothing. */
interface Row {
  read(): number;
  write(value: number): void;
  isFull(): boolean;
}

function mapRows(node: KernelContext, convert: (row: Row) => void): Tensor[] {
  const [input, output] = [node.tensor(0), node.output(0)];
  const axis = resolveAxis(node.attributes.int("axis"), input.dims.length);
  const [outer, sources, inner] = splitAtAxis(input.dims, axis);
  const [x, y, targets] = [numberData(input), numberData(output), output.dims[axis]];
  for (let line = 0; targets > 0 && line < outer * inner; line++) {
    const position = (size: number, at: number): number =>
      (Math.floor(line / inner) * size + at) * inner + (line % inner);
    let [taken, given] = [0, 0];
    convert({
      isFull: () => given === targets,
      read: () => (taken < sources ? x[position(sources, taken++)] : 0),
      write(value) {
        if (given < targets) y[position(targets, given++)] = value;
      },
    });
  }
  return [output];
}

/** Reads a stream of fields of `from` bits, least bit first, as fields of `to` bits. */
function regrouping(read: () => bigint, from: number, to: number): () => bigint {
  let [pending, held] = [0n, 0];
  return () => {
    for (; held < to; held += from) pending |= read() << BigInt(held);
    const field = BigInt.asUintN(to, pending);
    pending >>= BigInt(to);
    held -= to;
    return field;
  };
}

export function pack(node: KernelContext): Tensor[] {
  const { radix, size, width } = groupingOf(node.attributes);
  const wordBits = dtypeInfo[dtypeFromCode(node.attributes.int("output_type"))].bits;
  return mapRows(node, (row) => {
    const nextGroup = (): bigint => {
      let group = 0n;
      for (let digit = 0, weight = 1n; digit < size; digit++, weight *= BigInt(radix)) {
        const code = row.read();
        if (code >= radix) fail("IndexOutOfRange", `it has the code ${code}, expected 0 to ${radix - 1}.`);
        group += BigInt(code) * weight;
      }
      return group;
    };
    const nextWord = regrouping(nextGroup, width, wordBits);
    while (!row.isFull()) row.write(Number(nextWord()));
  });
}

export function unpack(node: KernelContext): Tensor[] {
  const { radix, size, width } = groupingOf(node.attributes);
  const base = BigInt(radix);
  return mapRows(node, (row) => {
    const nextGroup = regrouping(() => BigInt(row.read()), dtypeInfo[node.tensor(0).dtype].bits, width);
    while (!row.isFull()) {
      let group = nextGroup();
      for (let digit = 0; digit < size; digit++, group /= base) row.write(Number(group % base));
      if (group > 0n) fail("IndexOutOfRange", `a group is too large to be ${size} codes of ${radix} values.`);
    }
  });
}
