import { dense, fileOf } from "./made-models.ts";
import { runProbe } from "./probe.ts";
import { formatNumber, type Report, table } from "./report.ts";

export interface SoakSettings {
  readonly backends: readonly string[];
  readonly calls: number;
  readonly cycles: number;
  readonly worker?: boolean | "process" | undefined;
}

/** Bytes in use after a garbage collection, at even steps through the work. */
interface Phase {
  readonly wrong: number;
  readonly resident: readonly number[];
  readonly live: readonly number[];
}

export interface SoakResult {
  readonly backend: string;
  readonly calls: Phase;
  readonly cycles: Phase;
}

const LAYERS = 2;
/** Models of one shape with different weights would show a mix-up that no check of dims can. */
const SERVED = [1, 1, "batch", "batch"].map((batch, i) => ({ batch, width: 8, layers: LAYERS, bias: i + 1 }));
/** Two megabytes of weights, so that a copy left behind by each cycle would stand out. */
const CYCLED = { batch: 1, width: 512, layers: LAYERS, bias: 1 };

/** The first steps are left out: in them the heap finds its size and code is compiled. */
function trend(samples: readonly number[]): string {
  const settled = samples.slice(Math.floor(samples.length / 5));
  const megabytes = (bytes: number): string => formatNumber(bytes / 1e6);
  return `${megabytes(settled[0])} → ${megabytes(settled[settled.length - 1])}`;
}

/** Overlapping calls, then cycles of building and disposing, in a fresh process for each backend. */
export async function soak({ backends, ...settings }: SoakSettings): Promise<Report & { results: SoakResult[] }> {
  const [cycled, ...served] = [CYCLED, ...SERVED].map((spec) => ({ ...spec, file: fileOf(dense(spec)) }));
  const results: SoakResult[] = [];
  for (const backend of backends) {
    const { found } = await runProbe<Omit<SoakResult, "backend">>("soak", { ...settings, backend, served, cycled });
    results.push({ backend, ...found });
  }
  const phases = ["calls", "cycles"] as const;
  const titles = phases.flatMap((phase) => [
    `${settings[phase].toLocaleString("en")} ${phase}, live MB`,
    "Resident MB",
  ]);
  const rows = results.map((result) => [
    result.backend,
    ...phases.flatMap((phase) => [trend(result[phase].live), trend(result[phase].resident)]),
    `${result.calls.wrong + result.cycles.wrong}`,
  ]);
  return { text: table(["Backend", ...titles, "Wrong answers"], rows), results };
}
