import type { Node } from "../../graph/index.ts";
import { listOf, numbersOf, operand, producerOf, remake, scalarOf } from "../match.ts";
import type { Rewrite } from "../rewrite.ts";

/** What a Pad of one constant adds to the spatial axes, in the order of a window's `pads`, if it leaves the others. */
function spatialPads(pad: Node): number[] | undefined {
  const listed = listOf(pad, pad.opset < 2 ? "paddings" : "pads", 1);
  if (listed === undefined || pad.attributes.string("mode") !== "constant") return undefined;
  const axes = numbersOf(pad.inputs[3]);
  const rank = pad.inputs[3] === undefined ? listed.length / 2 : axes && operand(pad).dims?.length;
  if (rank === undefined || listed.some((amount) => amount < 0)) return undefined;
  const [begin, end] = [0, listed.length / 2].map((offset) => {
    const side = new Array<number>(rank).fill(0);
    for (let i = 0; i < listed.length / 2; i++) side[((axes?.[i] ?? i) + rank) % rank] = listed[offset + i];
    return side;
  });
  return [...begin.splice(0, 2), ...end.splice(0, 2)].some(Boolean) ? undefined : [...begin, ...end];
}

function fillOf(pad: Node): number | undefined {
  return pad.inputs[2] === undefined ? pad.attributes.float("value", 0) : scalarOf(pad.inputs[2]);
}

/** Whether a pool that pads by `total` itself gives what it gave on the padded input. */
function poolCanPad(pool: Node, pad: Node, total: readonly number[]): boolean {
  const { attributes } = pool;
  const kernel = attributes.ints("kernel_shape");
  // Each window must still hold a real element, and none may be dropped for starting in the padding.
  if (attributes.flag("ceil_mode") || total.some((amount, i) => amount >= kernel[i % kernel.length])) return false;
  if (attributes.ints("dilations", []).some((dilation) => dilation > 1)) return false;
  if (pool.op === "AveragePool") {
    const countsPadding = attributes.flag("count_include_pad") || !attributes.ints("pads", []).some(Boolean);
    return fillOf(pad) === 0 && pool.opset >= 7 && countsPadding;
  }
  const neverWins = fillOf(pad) === -Infinity || (fillOf(pad) === 0 && operand(pad).producer?.is("Relu") === true);
  return neverWins && !pool.outputNames[1];
}

/** A convolution or a pool does the padding of the Pad before it. */
export const foldPad: Rewrite = {
  name: "fold-pad",
  roots: ["Conv", "AveragePool", "MaxPool"],
  apply(node, draft) {
    const pad = producerOf(node, node.inputs[0], "Pad");
    const added = pad && spatialPads(pad);
    const autoPad = node.attributes.string("auto_pad", "");
    if (pad === undefined || added === undefined || autoPad.startsWith("SAME")) return undefined;
    const own = autoPad === "VALID" ? [] : node.attributes.ints("pads", []);
    const pads = added.map((amount, i) => amount + (own[i] ?? 0));
    if (node.op === "Conv" ? fillOf(pad) !== 0 : !poolCanPad(node, pad, pads)) return undefined;
    const changes = { pads, auto_pad: undefined, count_include_pad: node.op === "AveragePool" ? 1 : undefined };
    return remake(draft, node, node.inputs.with(0, operand(pad)), changes).outputs;
  },
};
