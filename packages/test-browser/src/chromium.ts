import { type Browser, chromium } from "playwright-core";
import which from "which";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const executablePath = process.env.CHROMIUM ?? NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

/** Whether to run tests that need a browser. In CI they always run, so that a missing browser fails them. */
export const hasChromium: boolean = Boolean(executablePath || process.env.CI);

const FLAGS = [
  "--enable-unsafe-webgpu",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Starts a headless browser whose WebGPU and WebGL adapters are software ones, unless `flags` says otherwise. */
export function launchChromium(flags: readonly string[] = FLAGS): Promise<Browser> {
  if (!executablePath)
    throw new Error(`None of ${NAMES.join(", ")} is on PATH. Install one, or set CHROMIUM to its path.`);
  return chromium.launch({ executablePath, args: [...flags] });
}
