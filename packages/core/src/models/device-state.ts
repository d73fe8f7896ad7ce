import type { DeviceTensor } from "../backends/backend.ts";
import type { Plan } from "../tables/plan.ts";
import { isTensor, type Value } from "../tensor/index.ts";

export function isDeviceTensor(value: Value | undefined): value is DeviceTensor {
  return isTensor(value) && "download" in value;
}

/** The feedback of each state that the caller has not asked to see: as an output, or in an attached buffer. */
export function unseenFeedback({ inputs, outputs }: Plan, attached: ReadonlyMap<string, unknown>): Map<string, string> {
  const listed = new Set(outputs.map(({ name }) => name));
  const inputNames = new Set(inputs.map(({ name }) => name));
  const states = inputs.flatMap(({ name, feedback }) => (feedback === undefined ? [] : [[name, feedback] as const]));
  const sources = new Set(states.map(([, feedback]) => feedback));
  const seen = new Set(
    states
      .filter(([name]) => listed.has(name) || attached.has(name) || sources.has(name))
      .map(([, feedback]) => feedback),
  );
  const isUnseen = (source: string): boolean =>
    !seen.has(source) && !listed.has(source) && !attached.has(source) && !inputNames.has(source);
  return new Map(states.filter(([, feedback]) => isUnseen(feedback)));
}
