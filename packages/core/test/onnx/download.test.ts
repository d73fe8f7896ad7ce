import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { makeModelDataFromONNX } from "../../src/node.ts";
import { errorOf } from "../support/operators.ts";
import { externalWeight, fileOf, fileWithWeight, rawFloats, weightOf } from "./protos.ts";

/** Each route is a body, or a function that answers. */
async function serve(routes) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const route = routes[request.url.split("?")[0]];
    if (typeof route === "function") route(response);
    else response.writeHead(route ? 200 : 404, { "content-length": route?.length ?? 0 }).end(route);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

const external = (location) => fileWithWeight(externalWeight("w", 2, { location }));
const redirectTo = (location) => (response) => response.writeHead(302, { location }).end();

test("weights are fetched from beside the model, once, when first needed", async () => {
  const { url, requests } = await serve({ "/a/m.onnx": external("w #1.bin"), "/a/w%20%231.bin": rawFloats([1, 2]) });
  const reports = [];
  const data = await makeModelDataFromONNX(new URL(`${url}/a/m.onnx?next=/b/c`), {
    onProgress: (each) => reports.push(each),
  });
  expect(requests).toHaveLength(1);
  expect(() => data.toONNX()).toThrow(/loadWeights/);
  await Promise.all([data.loadWeights(), data.clone().loadWeights()]);
  expect([weightOf(data), requests.length]).toEqual([[1, 2], 2]);
  expect(reports.at(-1)).toEqual({ file: `${url}/a/w%20%231.bin`, loaded: 8, total: 8 });
});

test("a failure gives the status and hides the query, and can be tried again", async () => {
  const routes = { "/m.onnx": external("w.bin") };
  const { url } = await serve(routes);
  const { code, message } = await errorOf(() => makeModelDataFromONNX(`${url}/gone.onnx?token=secret`));
  expect([code, message]).toEqual([
    "InvalidFilename",
    `Downloading "${url}/gone.onnx" failed: the server answered 404 Not Found.`,
  ]);
  const data = await makeModelDataFromONNX(`${url}/m.onnx`);
  expect((await errorOf(() => data.loadWeights())).message).toMatch(/w.bin.*404/);
  routes["/w.bin"] = rawFloats([1, 2]);
  await data.loadWeights();
  expect(weightOf(data)).toEqual([1, 2]);
});

test("weights cannot come from another folder or origin", async () => {
  const other = await serve({ "/w.bin": rawFloats([1, 2]) });
  for (const location of [
    `${other.url}/w.bin`,
    `${other.url.slice(5)}/w.bin`,
    "../w.bin",
    "%2e%2e/w.bin",
    "moved.bin",
  ]) {
    const { url } = await serve({
      "/a/m.onnx": external(location),
      "/w.bin": rawFloats([1, 2]),
      "/a/moved.bin": redirectTo(`${other.url}/w.bin`),
    });
    const error = await errorOf(async () => (await makeModelDataFromONNX(`${url}/a/m.onnx`)).loadWeights());
    expect(error.code).toBe("InvalidFilename");
  }
  expect(other.requests).toEqual([]);
});

test("a server that redirects the model may redirect its weights", async () => {
  const store = await serve({ "/1": external("w.bin"), "/2": rawFloats([1, 2]) });
  const { url } = await serve({ "/m.onnx": redirectTo(`${store.url}/1`), "/w.bin": redirectTo(`${store.url}/2`) });
  const data = await makeModelDataFromONNX(`${url}/m.onnx`);
  await data.loadWeights();
  expect(weightOf(data)).toEqual([1, 2]);
});

/** Keeps bodies by URL. With `isRewrapped`, even a first answer is a response of its own making. */
function cachingFetch(isRewrapped) {
  const bodies = new Map();
  return async (url, init) => {
    if (bodies.has(url)) return new Response(bodies.get(url));
    const response = await fetch(url, init);
    bodies.set(url, await response.clone().arrayBuffer());
    return isRewrapped ? new Response(bodies.get(url)) : response;
  };
}

test.each([true, false])("a hub's weights come through a cache that has the model (rewrapped: %s)", async (rewraps) => {
  const store = await serve({ "/1": external("w.bin"), "/2": rawFloats([1, 2]) });
  const { url } = await serve({ "/m.onnx": redirectTo(`${store.url}/1`), "/w.bin": redirectTo(`${store.url}/2`) });
  const options = { fetch: cachingFetch(rewraps) };
  await makeModelDataFromONNX(`${url}/m.onnx`, options);
  for (let round = 0; round < 2; round++) {
    const data = await makeModelDataFromONNX(`${url}/m.onnx`, options);
    await data.loadWeights();
    expect(weightOf(data)).toEqual([1, 2]);
  }
  expect(store.requests).toEqual(["/1", "/2"]);
});

test("weights are not redirected through a caller's fetch that shows the model was not", async () => {
  const other = await serve({ "/w.bin": rawFloats([1, 2]) });
  const { url } = await serve({ "/m.onnx": external("w.bin"), "/w.bin": redirectTo(`${other.url}/w.bin`) });
  const data = await makeModelDataFromONNX(`${url}/m.onnx`, { fetch: cachingFetch(false) });
  expect([(await errorOf(() => data.loadWeights())).code, other.requests]).toEqual(["InvalidFilename", []]);
});

test("a body that never ends is cut off by a limit, a signal or the last tensor", async () => {
  const unending = (response) => response.write(rawFloats([1, 2, 3, 4]));
  const { url } = await serve({ "/slow": unending, "/m.onnx": external("slow") });
  expect((await errorOf(() => makeModelDataFromONNX(`${url}/slow`, { limits: { fileBytes: 8 } }))).code).toBe(
    "LimitExceeded",
  );
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort() };
  expect((await errorOf(() => makeModelDataFromONNX(`${url}/slow`, options))).code).toBe("Aborted");
  const data = await makeModelDataFromONNX(`${url}/m.onnx`);
  await data.loadWeights();
  expect(weightOf(data)).toEqual([1, 2]);
});

test("the caller's fetch makes the requests", async () => {
  const { url, requests } = await serve({});
  const data = await makeModelDataFromONNX(`${url}/m.onnx`, { fetch: async () => new Response(fileOf()) });
  expect([data.inputs[0].name, requests]).toEqual(["x", []]);
});
