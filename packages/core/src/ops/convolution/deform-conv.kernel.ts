import { elementCount, type Tensor } from "../../tensor/index.ts";
import type { KernelContext } from "../definition.ts";
import { range } from "../dims.ts";
import { doubles } from "../doubles.ts";
import { cornersOf, interpolate, linearTaps, type Tap } from "../interpolate.ts";
import { numberData } from "../strided.ts";
import { convolve, type PatchGatherer } from "./conv.kernel.ts";
import { coordinatesOf } from "./taps.ts";
import type { Window } from "./window.ts";

/** Each tap reads between pixels, at its usual place plus a learned offset that a group of channels shares. */
function gatherDeformed(node: KernelContext, window: Window): PatchGatherer {
  const { input, kernel, strides, dilations, padsBegin, output } = window;
  const [x, shifts] = [doubles(node.tensor(0)), doubles(node.tensor(2))];
  const mask = node.numbers(4);
  const channels = node.tensor(1).dims[1];
  const sharing = node.tensor(0).dims[1] / node.attributes.int("offset_group");
  const [planeSize, taps, positions] = [input, kernel, output].map(elementCount);
  const tapCoordinates = range(taps).map((tap) => coordinatesOf(tap, kernel));

  const locate = (row: number, position: number): Tap[] => {
    const axes = coordinatesOf(position, output).map((at, axis) => {
      const usual = at * strides[axis] - padsBegin[axis] + tapCoordinates[row % taps][axis] * dilations[axis];
      return linearTaps(usual + shifts[(row * input.length + axis) * positions + position]);
    });
    return cornersOf(axes, input);
  };

  return ({ first, count }, firstPlane, patches) => {
    for (let i = 0; i < count; i++) {
      for (let tap = 0; tap < taps; tap++) {
        for (let channel = 0; channel < channels; ) {
          const offsetGroup = Math.floor((firstPlane + channel) / sharing);
          const row = offsetGroup * taps + tap;
          const corners = locate(row, first + i);
          const gain = mask?.[row * positions + first + i] ?? 1;
          for (const end = Math.min(channels, (offsetGroup + 1) * sharing - firstPlane); channel < end; channel++) {
            patches[(i * channels + channel) * taps + tap] =
              gain * interpolate(corners, x, (firstPlane + channel) * planeSize);
          }
        }
      }
    }
  };
}

export function deformConv(node: KernelContext): Tensor[] {
  const y = node.output(0);
  const operands = {
    attributes: node.attributes,
    x: node.tensor(0),
    weights: node.tensor(1),
    bias: node.optionalTensor(3),
  };
  convolve(operands, numberData(y), (_, window) => gatherDeformed(node, window));
  return [y];
}
