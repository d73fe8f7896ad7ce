import { formatNumber, type Report, table } from "./report.ts";

/** Does one stage's work, and notes the time that it took. */
export type Stage = <Result>(name: string, work: () => Result) => Promise<Awaited<Result>>;

type Stages = (nodes: number, stage: Stage) => Promise<void>;

async function microsecondsPerNode(nodes: number, runStages: Stages): Promise<Record<string, number>> {
  const times: Record<string, number> = {};
  await runStages(nodes, async <Result>(name: string, work: () => Result): Promise<Awaited<Result>> => {
    const start = performance.now();
    const result = await work();
    times[name] = (1000 * (performance.now() - start)) / nodes;
    return result;
  });
  return times;
}

/** The cost of each stage for a node, as graphs grow. It stays level where a stage takes linear time. */
export async function costPerNode(sizes: readonly number[], runStages: Stages): Promise<Report> {
  // Thrown away: it pays for compiling our own code.
  await microsecondsPerNode(Math.min(...sizes), runStages);
  const results = [];
  for (const nodes of sizes) results.push({ nodes, microsecondsPerNode: await microsecondsPerNode(nodes, runStages) });
  const columns = results.map((result) => result.microsecondsPerNode);
  const rows = Object.keys(columns[0]).map((stage) => [stage, ...columns.map((column) => formatNumber(column[stage]))]);
  return { text: table(["µs for a node", ...sizes.map((nodes) => `${nodes} nodes`)], rows), results };
}
