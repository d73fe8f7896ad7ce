import { BinaryWriter } from "@bufbuild/protobuf/wire";
import { totalLength } from "./bytes.ts";
import { wireTypeOf } from "./decode.ts";
import { fieldsOf, type MessageName, type Proto } from "./schema.ts";

/** Shorter fields are copied into their message. Longer ones stay chunks of their own, so weights are never copied. */
const LONGEST_COPIED = 1024;

/** The message's bytes, in chunks that may be views of its fields. */
export function encode<Name extends MessageName>(name: Name, message: Proto<Name>): Uint8Array[] {
  const chunks: Uint8Array[] = [];
  const writer = new BinaryWriter();
  for (const { key, number, type, repeated } of fieldsOf(name).values()) {
    const value = (message as Record<string, unknown>)[key];
    if (value === undefined) continue;
    for (const item of repeated ? (value as unknown[]) : [value]) {
      writer.tag(number, wireTypeOf(type));
      if (type === "int" || type === "long") writer.int64(BigInt(item as number | bigint));
      else if (type === "float") writer.float(Math.fround(item as number));
      else if (type === "string") writer.string(item as string);
      else {
        const parts = type === "bytes" || type === "packed" ? [item as Uint8Array] : encode(type, item as object);
        const length = totalLength(parts);
        writer.uint64(length);
        if (length <= LONGEST_COPIED) for (const part of parts) writer.raw(part);
        else for (const part of [writer.finish(), ...parts]) chunks.push(part);
      }
    }
  }
  for (const field of message.unknown ?? []) writer.raw(field);
  chunks.push(writer.finish());
  return chunks;
}
