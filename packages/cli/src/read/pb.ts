import { isTensor, readValue } from "@sardonyx/core/tooling";
import type { Reader } from "./reader.ts";

export const readPb: Reader = (bytes, [{ name, type }]) => {
  const value = readValue(bytes, type);
  return new Map([[name, isTensor(value) ? value : { ready: value }]]);
};
