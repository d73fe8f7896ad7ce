import { fail } from "@sardonyx/core/kit";
import type { Label, Line, Output } from "./instructions.ts";

/** Bytes that grow at their end, in the little-endian order of every processor that there is code for. */
export class CodeBuffer implements Output {
  length = 0;
  #bytes = new Uint8Array(4096);
  #view = new DataView(this.#bytes.buffer);
  readonly #references: { readonly target: Label; readonly at: number; readonly patch: Patch }[] = [];

  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.length);
  }

  byte(value: number): void {
    this.#reserve(1);
    this.#bytes[this.length++] = value;
  }

  word(value: number): void {
    this.#reserve(4);
    this.#view.setInt32(this.length, value, true);
    this.length += 4;
  }

  append(bytes: Uint8Array): void {
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  align(multiple: number): void {
    while (this.length % multiple !== 0) this.byte(0);
  }

  reference(target: Label, patch: Patch): void {
    this.#references.push({ target, at: this.length, patch });
    this.word(0);
  }

  /** Every label that the lines refer to must be among them, or have been assembled before. */
  assemble(lines: readonly Line[]): void {
    for (const line of lines) {
      if (line.kind === "label") line.position = this.length;
      else line.form.encode(this, line.operands);
    }
    for (const { target, at, patch } of this.#references.splice(0)) {
      const position = target.position ?? fail("UnknownError", `The label ${target.name} has no place.`);
      this.#view.setInt32(at, patch(position - at), true);
    }
  }

  #reserve(count: number): void {
    if (this.length + count <= this.#bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.#bytes);
    this.#bytes = larger;
    this.#view = new DataView(larger.buffer);
  }
}

type Patch = (distance: number) => number;
