import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasChromium, launchChromium, serve } from "@sardonyx/test-browser";
import { buildGraph, makeModelData } from "sardonyx";
import { expect, onTestFinished, test } from "vitest";
import { PATIENTLY, start, temporaryFolder } from "./support/example.ts";

/** A model that knows two topics, and a few words of each. */
const MEANINGS = { "[UNK]": [0, 0, 0.1], eat: [1, 0, 0], bread: [1, 0, 0], weather: [0, 1, 0], storm: [0, 1, 0] };

function writeHub() {
  const hub = temporaryFolder();
  const folder = join(hub, "Xenova/all-MiniLM-L6-v2/resolve/main");
  const graph = buildGraph((g) => ({
    last_hidden_state: g.gather(
      g.constant(Object.values(MEANINGS)),
      g.input("input_ids", "int64", ["batch", "length"]),
    ),
  }));
  const vocab = Object.fromEntries(Object.keys(MEANINGS).map((word, id) => [word, id]));
  const stages = { normalizer: null, pre_tokenizer: { type: "BertPreTokenizer" }, post_processor: null, decoder: null };
  const model = { type: "WordPiece", unk_token: "[UNK]", continuing_subword_prefix: "##", vocab };
  const settings = {
    config: { model_type: "bert" },
    tokenizer_config: {},
    tokenizer: { ...stages, added_tokens: [], model },
  };
  mkdirSync(join(folder, "onnx"), { recursive: true });
  writeFileSync(join(folder, "onnx/model_quantized.onnx"), makeModelData(graph).toONNX());
  for (const [name, json] of Object.entries(settings))
    writeFileSync(join(folder, `${name}.json`), JSON.stringify(json));
  return hub;
}

test.runIf(hasChromium)(
  "the search page shows its download, ranks by meaning, and says when the hub fails",
  async () => {
    const hub = await serve({ folders: { "/": writeHub() }, headers: { "Access-Control-Allow-Origin": "*" } });
    onTestFinished(hub.close);
    const [url] = await start("search", ["--host", "127.0.0.1", "--port", "0"]).prints(/http:\/\/127\S+/);
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.route(
      (target) => target.hostname !== "127.0.0.1",
      (route) => route.abort(),
    );
    const textOf = (selector: string) => expect.poll(() => page.locator(selector).first().textContent(), PATIENTLY);

    await page.goto(`${url}?hub=${hub.url}`);
    await textOf("li").toContain("rye bread");
    expect(await page.locator("progress").evaluate(({ value }) => value)).toBe(1);
    await page.fill("#query", "the weather");
    await textOf("li").toContain("A storm");
    await page.fill("#passages", "eat\n\nweather <b>report</b>");
    await textOf("li").toContain("weather <b>report</b>");
    expect(requests.filter((path) => path.endsWith(".wasm"))).toEqual([]);

    await page.goto(`${url}?hub=${hub.url}nowhere/`);
    await textOf("#error").toContain("The search failed");
  },
);
