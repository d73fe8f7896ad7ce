import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import { checkLimit, type Limits } from "../errors/index.ts";
import { type Field, fieldsOf, type MessageName, type Proto } from "./schema.ts";

/** The messages that can hold themselves, and so could exhaust the stack. */
const RECURSIVE: ReadonlySet<string> = new Set(["Graph", "ElementType", "MapType", "Sequence"]);

const NUMBER_SHARE = 1 / 4;

export function wireTypeOf(type: Field["type"]): WireType {
  if (type === "int" || type === "long") return WireType.Varint;
  return type === "float" ? WireType.Bit32 : WireType.LengthDelimited;
}

class Decoder {
  readonly #bytes: Uint8Array;
  readonly #reader: BinaryReader;
  readonly #limits: Limits;
  #nodes = 0;
  #fields = 0;

  constructor(bytes: Uint8Array, limits: Limits) {
    // Views of a Buffer would be Buffers, whose `slice` does not copy.
    this.#bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.#reader = new BinaryReader(this.#bytes);
    this.#limits = limits;
  }

  message(name: MessageName, end: number, depth: number): object {
    const reader = this.#reader;
    const fields = fieldsOf(name);
    const message: Record<string, unknown> = {};
    while (reader.pos < end) {
      const start = reader.pos;
      const [number, wireType] = reader.tag();
      const field = fields.get(number);
      if (field === undefined) {
        reader.skip(wireType, number);
        this.#count(1);
        listAt(message, "unknown").push(this.#bytes.subarray(start, reader.pos));
      } else if (field.repeated) this.#append(listAt(message, field.key), field, wireType, depth);
      else message[field.key] = this.#item(field, wireType, depth);
    }
    if (reader.pos > end) throw new Error(`a field runs past the end of its ${name}Proto, at byte ${end}`);
    return message;
  }

  #append(list: unknown[], field: Field, wireType: WireType, depth: number): void {
    const reader = this.#reader;
    const itemWireType = wireTypeOf(field.type);
    if (field.type === "packed" && wireType !== WireType.LengthDelimited) {
      this.#count(1);
      list.push(reader.skip(wireType, field.number));
    } else if (wireType === WireType.LengthDelimited && itemWireType !== wireType) {
      const end = this.#endOfField();
      while (reader.pos < end) list.push(this.#item(field, itemWireType, depth));
    } else list.push(this.#item(field, wireType, depth));
  }

  #item({ key, type }: Field, wireType: WireType, depth: number): unknown {
    const reader = this.#reader;
    if (wireType !== wireTypeOf(type)) throw new Error(`the field ${key} at byte ${reader.pos} has the wrong encoding`);
    this.#count(wireType === WireType.LengthDelimited ? 1 : NUMBER_SHARE);
    switch (type) {
      case "int":
        return Number(reader.int64());
      case "long": {
        const value = BigInt(reader.int64());
        return Number.isSafeInteger(Number(value)) ? Number(value) : value;
      }
      case "float":
        return reader.float();
      case "string":
        return reader.string();
      case "bytes":
      case "packed":
        return reader.bytes();
    }
    if (type === "Node") checkLimit(this.#limits, "nodes", ++this.#nodes, "The number of nodes read so far");
    if (!RECURSIVE.has(type)) return this.message(type, this.#endOfField(), depth);
    checkLimit(this.#limits, "nesting", depth, "The depth of nested graphs and types");
    return this.message(type, this.#endOfField(), depth + 1);
  }

  /** Two bytes of a file can become an object of fifty, so its size alone does not bound the memory. */
  #count(share: number): void {
    this.#fields += share;
    checkLimit(this.#limits, "fields", Math.ceil(this.#fields), "The number of fields read so far");
  }

  #endOfField(): number {
    const end = this.#reader.uint32() + this.#reader.pos;
    if (end > this.#reader.len) throw new RangeError(`a field needs ${end} bytes`);
    return end;
  }
}

function listAt(message: Record<string, unknown>, key: string): unknown[] {
  message[key] ??= [];
  return message[key] as unknown[];
}

/** Fields of bytes are views of `bytes`. Input that ends early is a RangeError, and other malformed input an Error. */
export function decode<Name extends MessageName>(name: Name, bytes: Uint8Array, limits: Limits): Proto<Name> {
  return new Decoder(bytes, limits).message(name, bytes.length, 0) as Proto<Name>;
}
