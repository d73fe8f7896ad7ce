/** JSON for a model's outputs, which hold typed arrays, bigints and Maps. */
export function toJson(outputs: unknown): string {
  return JSON.stringify(outputs, (_, value) => {
    if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
    if (value instanceof Map) return Object.fromEntries(value);
    if (typeof value !== "bigint") return value;
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  });
}
