import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import which from "which";
import { launch, run, start, temporaryFolder } from "./support/example.ts";
import { flowers } from "./support/iris.ts";
import { slowModel } from "./support/slow-model.ts";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

describe.runIf(process.env.CI || which.sync("redis-server", { nothrow: true }))("over Redis", () => {
  let server: ReturnType<typeof launch>;
  let redis: string[];
  beforeAll(async () => {
    const port = await freePort();
    server = launch("redis-server", ["--bind", "127.0.0.1", "--port", `${port}`, "--save", ""]);
    await server.prints(/Ready to accept/);
    redis = ["--redis", `redis://127.0.0.1:${port}`];
  });
  afterAll(() => server?.kill());

  test("a batch gives scikit-learn's answers in order, and its worker stops cleanly", async () => {
    const worker = start("batch-worker", redis);
    const results = (await run("batch", redis)).map((line) => JSON.parse(line));
    expect(results).toEqual(flowers.map(({ outputs }, i) => ({ line: i + 1, outputs })));
    expect((await worker.kill("SIGTERM")).code).toBe(0);
  });

  test("when a worker is killed in a run, every item still has exactly one result", async () => {
    const items = [{ x: 1, trips: 20_000 }, { x: "two" }, ...[3, 4, 5].map((x) => ({ x, trips: 1 }))];
    const path = join(temporaryFolder(), "items.jsonl");
    writeFileSync(path, items.map((item) => JSON.stringify(item)).join("\r\n"));
    const options = [slowModel(), ...redis, "--lock", "1000", "--backend"];
    // On reference the first item takes minutes, so the worker is surely in it when it dies.
    const doomed = start("batch-worker", [...options, "reference"]);
    const printed = run("batch", [path, ...redis]);
    await doomed.prints(/Running line 1/);
    await doomed.kill("SIGKILL");
    start("batch-worker", [...options, "jit"]);
    const results = (await printed).map((line) => JSON.parse(line));
    expect(results.map(({ line, outputs, error }) => [line, outputs?.y.data[0] ?? typeof error])).toEqual([
      [1, 20_001],
      [2, "string"],
      [3, 4],
      [4, 5],
      [5, 6],
    ]);
  });
});
