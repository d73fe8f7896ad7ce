// The race's form: a field for each size and each scalar that the model leaves to its caller. Only a batch is guessed.
import type { ValueDescription } from "sardonyx";
import { byId, element } from "../view.ts";
import type { Summary } from "./worker.ts";

export interface Settings {
  readonly inputs: readonly { readonly name: string; readonly dims: readonly number[] }[];
  readonly scalars: ReadonlyMap<string, number | string>;
}

interface Kind {
  readonly expected: string;
  readonly rules: Partial<Record<"type" | "min" | "max" | "step" | "pattern", string>>;
}

const SIZE: Kind = { expected: "a whole number of 1 or more", rules: { type: "number", min: "1" } };
const DIMS: Kind = {
  expected: "sizes of 1 or more, such as 1, 3, 224, 224",
  rules: { pattern: "\\s*[1-9]\\d*(\\s*,\\s*[1-9]\\d*)*\\s*" },
};

function kindOfScalar(dtype: string): Kind {
  if (dtype === "string") return { expected: "some text", rules: {} };
  if (dtype === "bool") return { expected: "0 or 1", rules: { type: "number", min: "0", max: "1" } };
  if (dtype.startsWith("uint")) return { expected: "a whole number of 0 or more", rules: { type: "number", min: "0" } };
  if (dtype.startsWith("int")) return { expected: "a whole number", rules: { type: "number" } };
  return { expected: "a number", rules: { type: "number", step: "any" } };
}

export class Fields {
  readonly #fields: { label: string; kind: Kind; field: HTMLInputElement }[] = [];
  readonly #byDimName = new Map<string, HTMLInputElement>();
  readonly #dims = new Map<string, () => number[]>();
  readonly #scalars = new Map<string, HTMLInputElement>();

  constructor({ inputs, sampleShapes }: Summary) {
    const declared = new Map(inputs.map((input) => [input.name, input.dims]));
    for (const sample of sampleShapes) this.#addInput(sample, declared.get(sample.name) ?? sample.dims);
    byId("fields").replaceChildren(
      ...this.#fields.map(({ label, field }) => element("label", element("span", label), field)),
    );
  }

  /** Throws at the first field that is wrong, and puts the focus there. */
  read(): Settings {
    for (const { field } of this.#fields) field.ariaInvalid = `${!field.validity.valid}`;
    const wrong = this.#fields.find(({ field }) => !field.validity.valid);
    if (wrong !== undefined) {
      wrong.field.focus();
      throw new Error(`“${wrong.label}” needs ${wrong.kind.expected}.`);
    }
    const scalarIn = (field: HTMLInputElement): number | string =>
      field.type === "number" ? field.valueAsNumber : field.value;
    return {
      inputs: Array.from(this.#dims, ([name, dims]) => ({ name, dims: dims() })),
      scalars: new Map(Array.from(this.#scalars, ([name, field]) => [name, scalarIn(field)])),
    };
  }

  #addField(label: string, kind: Kind): HTMLInputElement {
    const field = Object.assign(document.createElement("input"), { required: true, title: kind.expected }, kind.rules);
    this.#fields.push({ label, kind, field });
    return field;
  }

  #addInput({ name, dtype, dims: guessed }: ValueDescription, dims: ValueDescription["dims"]): void {
    if (dtype === null) return;
    if (dims === null) {
      const field = this.#addField(`${name}, dims`, DIMS);
      this.#dims.set(name, () => field.value.split(",").map(Number));
      return;
    }
    if (dims.every((dim) => dim === 1))
      this.#scalars.set(name, this.#addField(`${name} (${dtype})`, kindOfScalar(dtype)));
    const sizes = dims.map((dim, axis) => {
      if (typeof dim === "number") return dim;
      // Some exporters give every open dim one name, which then says nothing of their sizes.
      const isNamed = dim !== null && dims.indexOf(dim) === dims.lastIndexOf(dim);
      const field = isNamed
        ? (this.#byDimName.get(dim) ?? this.#addField(dim, SIZE))
        : this.#addField(`${name}, axis ${axis}`, SIZE);
      if (isNamed) this.#byDimName.set(dim, field);
      if (typeof guessed?.[axis] === "number") field.value = `${guessed[axis]}`;
      return field;
    });
    this.#dims.set(name, () => sizes.map((size) => (typeof size === "number" ? size : size.valueAsNumber)));
  }
}
