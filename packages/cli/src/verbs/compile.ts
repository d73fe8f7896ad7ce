import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { compileAheadOfTime } from "@sardonyx/backend-jit";
import { fail, isFixed, messageOf, quote } from "@sardonyx/core/kit";
import { misuse } from "../errors.ts";
import { filesOf, readModel } from "../model/source.ts";
import {
  declareTableOptions,
  howToFix,
  pinnedFiles,
  planOf,
  readProfile,
  type TableOptions,
  tableOf,
} from "../model/table.ts";
import { formatAmount } from "../terminal/format.ts";
import type { Verb } from "../verb.ts";
import { writeFiles } from "../write/files.ts";

interface Options extends TableOptions {
  readonly save: string;
  readonly relaxedSimd?: boolean;
  readonly winograd?: boolean;
}

export const compile: Verb<Options> = {
  name: "compile",
  summary: "write a WebAssembly module, its weights and a typed loader, which run without Sardonyx",
  examples: [
    "compile model.onnx --dim batch=1",
    "compile vad.onnx --pin sr=16000 -i input=1,576 -i state=2,1,128 --state state=stateN -o public/vad",
  ],
  declare(command) {
    command
      .argument("[model]", "a path or URL (default: the embedded digit classifier)")
      .option("-o, --save <folder>", "where the four files go", "compiled")
      .option("--relaxed-simd", "faster, but the module then does not load on Node 20 or in Safari")
      .option("--winograd", "faster convolutions, whose weights are up to four times larger");
    declareTableOptions(command, { state: true });
  },
  async run([path], options, terminal) {
    const data = await readModel(path, options, terminal);
    const profile = await readProfile(data, options, terminal);
    const open = planOf(data, profile).graph.inputs.filter(({ dims }) => !isFixed(dims));
    if (open.length > 0) misuse(`A compiled model needs fixed dims. Add ${howToFix(open)}.`);
    terminal.progress("Compiling");
    const config = { relaxedSimd: options.relaxedSimd ?? false, winograd: options.winograd ?? false };
    const compiled = await compileAheadOfTime(tableOf(data, profile), data, config);
    await mkdir(options.save, { recursive: true }).catch((error) =>
      fail("InvalidFilename", `The folder ${quote(options.save)} cannot be made: ${messageOf(error)}.`, error),
    );
    const files = new Map(Object.entries(compiled).map(([name, bytes]) => [join(options.save, name), bytes]));
    writeFiles(files, [...filesOf(path, data), ...pinnedFiles(data, options)]);
    return {
      json: { saved: [...files.keys()] },
      show(page) {
        for (const [file, { length }] of files) page.line(`Saved ${file} (${formatAmount(length, "B")})`);
      },
    };
  },
};
