/** Nested, so that joining two pieces copies nothing. */
export type Bytes = number | readonly Bytes[];

export function pushUnsigned(into: number[], value: number): number[] {
  let rest = value;
  for (; rest >= 0x80; rest >>>= 7) into.push((rest & 0x7f) | 0x80);
  into.push(rest);
  return into;
}

/** Takes an int32. */
export function pushSigned(into: number[], value: number): number[] {
  let rest = value;
  for (; rest < -0x40 || rest >= 0x40; rest >>= 7) into.push((rest & 0x7f) | 0x80);
  into.push(rest & 0x7f);
  return into;
}

export function pushSignedBig(into: number[], value: bigint): number[] {
  let rest = value;
  for (; rest < -0x40n || rest >= 0x40n; rest >>= 7n) into.push(Number(rest & 0x7fn) | 0x80);
  return pushSigned(into, Number(rest));
}

export const unsigned = (value: number): Bytes => pushUnsigned([], value);

export function flatten(bytes: Bytes, into: number[]): number[] {
  if (typeof bytes === "number") into.push(bytes);
  else for (let i = 0; i < bytes.length; i++) flatten(bytes[i], into);
  return into;
}
