import type { ImagePixels } from "@sardonyx/core";
import { fail } from "@sardonyx/core/internal";
import readExif from "exif-reader";
import jpeg from "jpeg-js";
import { PNG } from "pngjs";
import { decoding } from "./files.ts";

/** EXIF's orientation, by which a camera says how it was held: 1 is upright. */
function orientationOf(exif: Uint8Array | undefined): number {
  try {
    // jpeg-js leaves one byte of the segment's name in front.
    return (exif && readExif(Buffer.from(exif.subarray(1))).Image?.Orientation) || 1;
  } catch {
    // Damaged metadata leaves the picture as good as it was.
    return 1;
  }
}

function upright(image: ImagePixels & { data: Uint8Array }, orientation: number): ImagePixels {
  if (!(orientation >= 2 && orientation <= 8)) return image;
  const isTurned = orientation >= 5;
  const [flipsX, flipsY] = [[2, 3, 7, 8].includes(orientation), [3, 4, 6, 7].includes(orientation)];
  const [width, height] = isTurned ? [image.height, image.width] : [image.width, image.height];
  const stored = new Uint32Array(new Uint8Array(image.data).buffer);
  const pixels = stored.map((_, i) => {
    const [column, row] = [i % width, Math.floor(i / width)];
    const [x, y] = isTurned ? [row, column] : [column, row];
    return stored[(flipsY ? image.height - 1 - y : y) * image.width + (flipsX ? image.width - 1 - x : x)];
  });
  return { width, height, data: new Uint8Array(pixels.buffer) };
}

/** RGBA pixels as a viewer shows them. The first bytes tell the format, as pictures often have the wrong extension. */
export function decodePixels(bytes: Buffer): ImagePixels {
  if (bytes.toString("latin1", 0, 4) === "\x89PNG") return decoding("a PNG file", () => PNG.sync.read(bytes));
  if (bytes[0] !== 0xff || bytes[1] !== 0xd8)
    fail("StdError", "The picture is neither PNG nor JPEG, whatever its name says.");
  const image = decoding("a JPEG file", () => jpeg.decode(bytes, { useTArray: true, maxMemoryUsageInMB: 2048 }));
  return upright(image, orientationOf((image as { exifBuffer?: Uint8Array }).exifBuffer));
}
