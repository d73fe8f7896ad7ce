import type { Tensor } from "sardonyx";

/** A picture of one square plane, with its largest value as white. */
export function pictureOf(plane: Float32Array): HTMLCanvasElement {
  const side = Math.sqrt(plane.length);
  const scale = 255 / (Math.max(...plane) || 1);
  const pixels = Uint8ClampedArray.from({ length: 4 * plane.length }, (_, i) =>
    i % 4 === 3 ? 255 : scale * plane[i >> 2],
  );
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side, className: "map" });
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, side), 0, 0);
  return canvas;
}

export function picturesOf({ dims: [, channels, height, width], data }: Tensor<Float32Array>): HTMLCanvasElement[] {
  return Array.from({ length: channels }, (_, i) =>
    pictureOf(data.subarray(i * height * width, (i + 1) * height * width)),
  );
}
