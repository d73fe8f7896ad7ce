import { fixedBytes } from "@sardonyx/compiler";
import type { Routine } from "@sardonyx/compiler/ir";
import { arrangerFor } from "@sardonyx/compiler/native";
import type { Arranger } from "@sardonyx/host";
import { type Image, writeImage } from "./code/image.ts";
import { functionAt, gateAt } from "./system/gate.ts";
import { addressOf, mapCode } from "./system/pages.ts";
import type { NativeTarget } from "./targets.ts";

/** JavaScript writes a smaller constant sooner than a kernel could be made for it. */
export const LEAST_ARRANGED_BYTES: number = 2 ** 19;
/** The room stays with the model, so a larger source is not worth it. */
const MOST_SOURCE_BYTES = 2 ** 24;

export function nativeArranger(target: NativeTarget, leastBytes: number): Arranger {
  const callsFor = arrangerFor(target);
  const images = new Map<Routine, Image>();
  const options = { architecture: target.architecture, addresses: { of: () => 0 }, functionAt };
  return {
    roomFor(region) {
      const bytes =
        region.contents?.panels && fixedBytes(region) >= leastBytes ? region.contents.source.bytes.length : 0;
      return bytes > MOST_SOURCE_BYTES ? 0 : bytes;
    },
    write(region, { buffer }, address, room) {
      const { source, panels } = region.contents as Required<NonNullable<typeof region.contents>>;
      new Uint8Array(buffer).set(source.bytes, room);
      for (const { routine, pointers } of callsFor(region, panels, source.bytes.length)) {
        const image = images.get(routine) ?? writeImage(routine, options);
        images.set(routine, image);
        const pages = mapCode(image.bytes);
        const [a, b] = pointers.map(({ isSource, offset }) => offset + (isSource ? room : address));
        gateAt(pages.address)(addressOf(buffer), pages.address, pages.address + image.entry, a, b, 0, 0);
        pages.free();
      }
    },
  };
}
