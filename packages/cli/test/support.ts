import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Writable } from "node:stream";
import { afterAll } from "vitest";
import { dataOf } from "../../core/test/support/models.ts";
import { main } from "../src/index.ts";

const folder = mkdtempSync(join(tmpdir(), "sardonyx-command-"));
afterAll(() => rmSync(folder, { recursive: true }));

export const pathOf = (name) => join(folder, name);

export function file(name, content) {
  writeFileSync(pathOf(name), content);
  return pathOf(name);
}

export const modelFile = (name, spec) => file(name, dataOf(spec).toONNX());

/** Gives back its input, so that a test sees what was read. */
export const echo = (dtype, dims) =>
  modelFile(`echo-${dtype}-${dims.join("-")}.onnx`, { inputs: { x: [dtype, dims] }, nodes: ["y = Identity(x)"] });

export async function sardonyx(...args) {
  const printed = { stdout: "", stderr: "" };
  const streamTo = (name) =>
    new Writable({
      write(chunk, _, done) {
        printed[name] += chunk;
        done();
      },
    });
  const exitCode = await main(args, { stdout: streamTo("stdout"), stderr: streamTo("stderr") });
  return { exitCode, ...printed };
}

export const json = async (...args) => JSON.parse((await sardonyx(...args, "--json")).stdout);

/** What a model whose output is `y` gives. */
export async function read(model, ...args) {
  const { outputs, error } = await json("run", model, ...args);
  if (error) throw new Error(error.message);
  return outputs.y;
}
