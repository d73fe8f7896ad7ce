// The drawing pad, for a pointer or a keyboard. It starts with a sample, which the first stroke replaces.
import { sampleDigit } from "sardonyx/digits";
import { byId } from "../view.ts";
import { pictureOf } from "./planes.ts";

type Point = readonly [x: number, y: number];

const KEY_STEP = 14;
const MOVES: Readonly<Record<string, Point | undefined>> = {
  ArrowLeft: [-KEY_STEP, 0],
  ArrowRight: [KEY_STEP, 0],
  ArrowUp: [0, -KEY_STEP],
  ArrowDown: [0, KEY_STEP],
};

export class Pad {
  readonly #canvas = byId<HTMLCanvasElement>("pad");
  readonly #ink = this.#canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  readonly #onChange: () => void;
  #position: Point = [0, 0];
  #isDown = false;
  #showsSample = true;

  constructor(onChange: () => void) {
    const canvas = this.#canvas;
    this.#onChange = onChange;
    Object.assign(this.#ink, { lineWidth: 24, lineCap: "round", strokeStyle: "#fff" });
    this.#ink.drawImage(pictureOf(sampleDigit.data), 0, 0, canvas.width, canvas.height);
    this.#moveTo([canvas.width / 2, canvas.height / 2]);
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.#position = this.#pointOf(event);
      this.#setDown(true);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) this.#moveTo(this.#pointOf(event));
    });
    canvas.addEventListener("lostpointercapture", () => this.#setDown(false));
    canvas.addEventListener("keydown", (event) => this.#onKey(event));
  }

  get drawing(): ImageData {
    return this.#ink.getImageData(0, 0, this.#canvas.width, this.#canvas.height);
  }

  clear(): void {
    this.#setDown(false);
    this.#wipe();
    this.#onChange();
  }

  #wipe(): void {
    this.#ink.fillRect(0, 0, this.#canvas.width, this.#canvas.height);
    this.#showsSample = false;
  }

  #pointOf({ offsetX, offsetY }: PointerEvent): Point {
    const zoom = this.#canvas.width / this.#canvas.clientWidth;
    return [zoom * offsetX, zoom * offsetY];
  }

  #onKey(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    if (event.altKey || event.metaKey || (move === undefined && event.key !== " ")) return;
    event.preventDefault();
    const [x, y] = this.#position;
    if (move === undefined) this.#setDown(!this.#isDown);
    else this.#moveTo([x + move[0], y + move[1]]);
  }

  #setDown(isDown: boolean): void {
    this.#isDown = isDown;
    byId("pen").classList.toggle("down", isDown);
    this.#moveTo(this.#position);
  }

  #moveTo([x, y]: Point): void {
    const side = this.#canvas.width;
    const inside = (offset: number): number => Math.min(Math.max(offset, 0), side);
    const from = this.#position;
    this.#position = [inside(x), inside(y)];
    const [left, top] = this.#position.map((offset) => `${(100 * offset) / side}%`);
    Object.assign(byId("pen").style, { left, top });
    if (!this.#isDown) return;
    if (this.#showsSample) this.#wipe();
    this.#ink.beginPath();
    this.#ink.moveTo(...from);
    this.#ink.lineTo(...this.#position);
    this.#ink.stroke();
    this.#onChange();
  }
}
