// Playwright drives only its own builds of these, so the page runs by itself and reports to the test's server.
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "@sardonyx/test-browser";
import * as vite from "vite";
import { beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import which from "which";
import { background } from "./support/background.ts";
import { emptyProject, install } from "./support/project.ts";

const find = (...names: string[]) => names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
const firefox = find("firefox-esr", "firefox");
const webKit = find(...["x86_64", "aarch64"].map((cpu) => `/usr/lib/${cpu}-linux-gnu/webkit2gtk-4.1/MiniBrowser`));

/** Each gives the command line. All that a browser asks of other hosts goes to the test's server, as its proxy. */
const browsers = {
  Firefox(url: URL, home: string) {
    const proxies = ["http", "ssl"].map((kind) => ({
      [`network.proxy.${kind}`]: url.hostname,
      [`network.proxy.${kind}_port`]: Number(url.port),
    }));
    const settings = Object.assign(...proxies, {
      "network.proxy.type": 1,
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
      "network.connectivity-service.enabled": false,
      "network.dns.disabled": true,
    });
    const lines = Object.entries(settings).map(([key, value]) => `user_pref("${key}", ${JSON.stringify(value)});\n`);
    writeFileSync(join(home, "user.js"), lines.join(""));
    return [firefox, "--headless", "--no-remote", "--profile", home, url.href];
  },
  WebKit: (url: URL) => [
    "xvfb-run",
    "--auto-servernum",
    webKit,
    `--proxy=${url.origin}`,
    `--ignore-host=${url.hostname}`,
    url.href,
  ],
};

describe.runIf(firefox || webKit || process.env.CI)("a page built with Vite", () => {
  let root: string;
  beforeAll(async () => {
    root = await install(emptyProject("site"), inject("tarball"));
    appendFileSync(join(root, "main.js"), 'import "./report.js";\n');
    await vite.build({ root, configFile: false, logLevel: "error" });
  });

  for (const [name, program] of [
    ["Firefox", firefox],
    ["WebKit", webKit],
  ]) {
    test.runIf(program || process.env.CI)(`runs in ${name}`, async () => {
      const server = await serve({ folders: { "/": join(root, "dist") }, isolated: true });
      onTestFinished(server.close);
      const home = emptyProject();
      const [command, ...args] = browsers[name](new URL(server.url), home);
      const until = background(home, command, args, { HOME: home, TMPDIR: home });
      const report = await until(() => server.requests.find((path) => path.startsWith("/report?")));
      expect(JSON.parse(decodeURIComponent(report.slice("/report?".length)))).toEqual({
        jit: 3,
        reference: 3,
        "jit in a worker": 3,
        session: 3,
      });
    });
  }
});
