// Says where and how a table was measured.
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import type { Command } from "commander";

/** By Linux's names. A virtual machine's processor often has no model number, and these decide much of the speed. */
const FEATURES = {
  avx2: "AVX2",
  avx512f: "AVX-512",
  "avx(512)?_vnni": "VNNI",
  amx_int8: "AMX",
  asimddp: "the dot product",
};

function describeProcessor(): string {
  const flags = existsSync("/proc/cpuinfo") ? readFileSync("/proc/cpuinfo", "utf8") : "";
  const features = Object.entries(FEATURES).filter(([flag]) => new RegExp(`\\b${flag}\\b`).test(flags));
  const listed = new Intl.ListFormat("en-GB").format(features.map(([, name]) => name));
  return `${availableParallelism()} cores of ${cpus()[0].model.trim()}${listed && ` with ${listed}`}`;
}

async function chromiumVersion(): Promise<string> {
  const browser = await (await import("@sardonyx/test-browser")).launchChromium();
  const [major] = browser.version().split(".");
  await browser.close();
  return major;
}

function asTyped(value: unknown): string[] {
  if (typeof value === "boolean") return [];
  const text = value instanceof RegExp ? value.source : String(value);
  return [/^[\w,/.-]+$/.test(text) ? text : `'${text}'`];
}

/** With placeholders for its paths, which mean nothing on another machine. */
function commandLineOf(command: Command): string {
  const paths = command.registeredArguments.map((argument) => `<${argument.name()}>`);
  const options = command.options.flatMap((option) => {
    const key = option.attributeName();
    const isGiven = key !== "json" && command.getOptionValueSource(key) === "cli";
    return isGiven ? [option.long, ...asTyped(command.getOptionValue(key))] : [];
  });
  return ["npm run bench --", command.name(), ...paths, ...options].join(" ");
}

export async function captionOf(command: Command): Promise<string> {
  const runtime = command.opts().chromium ? `Chromium ${await chromiumVersion()}` : `Node ${process.versions.node}`;
  return `${runtime} on ${describeProcessor()}, by \`${commandLineOf(command)}\`.`;
}
