import { type FolderSource, readCaseFiles } from "@sardonyx/conformance/node";
import { forChromium } from "../names.ts";
import { node } from "../node-platform.ts";
import type { Platform } from "../platform.ts";
import type { Report } from "../report.ts";
import { type CaseTimes, measureCase, type Settings } from "./measure.ts";
import { latencyReport } from "./report.ts";

/** Only timed when it is named, as a software adapter's times mean nothing. */
const nodeWithGpu: Platform = {
  ...node,
  backends: { ...node.backends, webgpu: () => import("@sardonyx/backend-webgpu") },
};

async function measureEach(
  cases: readonly FolderSource[],
  measure: (source: FolderSource, index: number) => Promise<CaseTimes>,
): Promise<CaseTimes[]> {
  const times: CaseTimes[] = [];
  for (const [index, source] of cases.entries()) {
    if (process.stderr.isTTY) console.error(`${index + 1}/${cases.length} ${source.name}`);
    times.push(await measure(source, index));
  }
  return times;
}

export async function latencyInNode(cases: readonly FolderSource[], settings: Settings): Promise<Report> {
  const times = await measureEach(cases, ({ name, folder }) =>
    measureCase(name, readCaseFiles(folder), settings, nodeWithGpu),
  );
  return latencyReport(`Node ${process.versions.node}`, times, settings);
}

export async function latencyInChromium(cases: readonly FolderSource[], wanted: Settings): Promise<Report> {
  const settings = forChromium(wanted);
  const { openModule } = await import("@sardonyx/test-browser");
  // Isolation gives the page threads and a finer clock.
  const browser = await openModule<typeof import("./page.ts")>(new URL("./page.ts", import.meta.url), {
    isolated: true,
    folders: Object.fromEntries(cases.map(({ folder }, index) => [`/cases/${index}`, folder])),
  });
  try {
    const times = await measureEach(cases, ({ name, folder }, index) =>
      browser.call("measure", name, `/cases/${index}`, [...readCaseFiles(folder).keys()], settings),
    );
    return latencyReport(`Chromium ${browser.page.context().browser()?.version()}`, times, settings);
  } finally {
    await browser.close();
  }
}
