import { expect, test, vi } from "vitest";
import { PATIENTLY, start } from "./support/example.ts";
import { flowers } from "./support/iris.ts";
import { ENDLESS, slowModel } from "./support/slow-model.ts";

async function serve(...args) {
  const server = start("server", [...args, "--port", "0"]);
  const [, url] = await server.prints(/Listening on (\S+)/);
  async function post(inputs) {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`${url}/infer`, { method: "POST", headers, body: JSON.stringify(inputs) });
    return { status: response.status, body: await response.json() };
  }
  const reaches = (load) =>
    vi.waitFor(async () => expect(await (await fetch(`${url}/health`)).json()).toEqual(load), PATIENTLY);
  return { server, post, reaches };
}

test("overlapping requests each get their own answer, and a bad one its cause", async () => {
  const { post } = await serve();
  const many = Array(8).fill(flowers).flat();
  const answers = await Promise.all(many.map(({ inputs }) => post(inputs)));
  expect(answers).toEqual(many.map(({ outputs }) => ({ status: 200, body: outputs })));
  expect(await post({ measurements: [[1, 2, 3]] })).toMatchObject({ status: 400, body: { code: "DimensionMismatch" } });
});

test("a full queue refuses at once, a long run is cut off, and a shutdown answers what is waiting", async () => {
  const { server, post, reaches } = await serve(
    slowModel(),
    "--workers",
    "1",
    "--queue",
    "1",
    "--timeout",
    "8000",
    "--backend",
    "jit",
  );
  const running = post({ x: 0, trips: ENDLESS });
  await reaches({ idle: 0, waiting: 0 });
  const waiting = post({ x: 1, trips: 2 });
  await reaches({ idle: 0, waiting: 1 });
  expect((await post({ x: 0, trips: 0 })).status).toBe(503);
  const ended = server.kill("SIGTERM");
  expect((await running).status).toBe(504);
  expect(await waiting).toMatchObject({ status: 200, body: { y: { data: [3] } } });
  expect((await ended).code).toBe(0);
});
