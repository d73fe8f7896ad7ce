// Shows the graph as an image, in which nothing can run.
import { messageOf } from "../format.ts";
import { byId, setHidden } from "../view.ts";
import type { ModelFiles } from "./files.ts";
import type { Task } from "./task.ts";

const ZOOM_STEP = 1.5;
/** Below this, the labels cannot be read. */
const LEAST_FIRST_ZOOM = 0.6;

const frame = byId("frame");
const picture = byId<HTMLImageElement>("picture");
let zoom = 1;

export const hasPicture = (): boolean => !frame.hidden;

function setShown(isShown: boolean): void {
  const [shown, gone] = isShown ? [[frame, byId("zoom")], [byId("draw")]] : [[byId("draw")], [frame, byId("zoom")]];
  for (const part of shown) part.hidden = false;
  for (const part of gone) setHidden(part, true, shown[0]);
}

export function clearPicture(): void {
  URL.revokeObjectURL(picture.src);
  picture.removeAttribute("src");
  setShown(false);
}

/** Keeps the middle of the frame on the same part of the graph. */
function zoomBy(factor: number): void {
  const x = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
  const y = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
  zoom *= factor;
  picture.style.width = `${zoom * picture.naturalWidth}px`;
  frame.scrollTo(x * frame.scrollWidth - frame.clientWidth / 2, y * frame.scrollHeight - frame.clientHeight / 2);
}

export async function drawPicture(files: ModelFiles, { signal, report, inWorker }: Task): Promise<void> {
  report("Drawing the graph");
  const { svg, start } = await inWorker((inspector) => inspector.draw(files)).catch((error) => {
    throw new Error(`The graph could not be drawn. ${messageOf(error)}`);
  });
  picture.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await picture.decode();
  signal.throwIfAborted();
  Object.assign(byId("save"), { href: picture.src, download: `${files.model.file.name}.svg` });
  setShown(true);
  zoom = Math.min(1, Math.max(LEAST_FIRST_ZOOM, frame.clientWidth / picture.naturalWidth));
  zoomBy(1);
  frame.scrollTo(start * frame.scrollWidth - frame.clientWidth / 2, 0);
}

byId("zoom-in").addEventListener("click", () => zoomBy(ZOOM_STEP));
byId("zoom-out").addEventListener("click", () => zoomBy(1 / ZOOM_STEP));
