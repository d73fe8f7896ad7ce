import type { ValueType } from "@sardonyx/core";
import { formatType } from "@sardonyx/core/kit";
import { filesOf, readModel } from "../model/source.ts";
import { declareTableOptions, pinnedFiles, planOf, readProfile, type TableOptions } from "../model/table.ts";
import type { Verb } from "../verb.ts";
import { writeFiles } from "../write/files.ts";

interface Options extends TableOptions {
  readonly save?: string;
}

interface Member {
  readonly name: string;
  readonly type: ValueType;
  readonly isOptional: boolean;
}

/** Control characters are escaped, since a name may hold any. */
const literal = (text: string): string =>
  JSON.stringify(text).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (each) => `\\u{${each.codePointAt(0)?.toString(16)}}`);

function feedType(type: ValueType): string {
  if (type.kind === "tensor" && type.dtype !== null) return `FeedOf<"${type.dtype}">`;
  if (type.kind === "sequence") return `ReadonlyArray<${feedType(type.element)}>`;
  return type.kind === "optional" ? `${feedType(type.element)} | null` : "Feed";
}

function resultType(type: ValueType): string {
  if (type.kind === "tensor") return type.dtype === null ? "TensorOf" : `TensorOf<"${type.dtype}">`;
  if (type.kind === "sequence") return `Array<${resultType(type.element)}>`;
  if (type.kind === "optional") return `${resultType(type.element)} | null`;
  if (type.kind === "unknown") return "Value";
  return `Map<${type.key === "string" ? "string" : "bigint"}, ${entryType(type.value)}>`;
}

/** A map holds single elements as they are. */
function entryType(type: ValueType): string {
  return type.kind === "tensor" ? `${resultType(type)}["data"][number]` : resultType(type);
}

function declaration(name: string, members: readonly Member[], spell: (type: ValueType) => string): string[] {
  const lines = members.flatMap(({ name, type, isOptional }) => [
    `  /** ${literal(formatType(type)).slice(1, -1).replaceAll("*/", "* /")} */`,
    `  ${/^[a-z_]\w*$/i.test(name) ? name : literal(name)}${isOptional ? "?" : ""}: ${spell(type)};`,
  ]);
  return ["", `export type ${name} = {`, ...lines, "};"];
}

function sourceOf(inputs: readonly Member[], outputs: readonly Member[]): string {
  const spelled = [...inputs.map(({ type }) => feedType(type)), ...outputs.map(({ type }) => resultType(type))];
  const used = ["Feed", "FeedOf", "TensorOf", "Value"].filter((name) => spelled.join().split(/\W/).includes(name));
  return [
    "// Written by `sardonyx types`. Use them as in loadModel<Inputs, Outputs>(file).",
    `import type { ${used.join(", ")} } from "sardonyx";`,
    ...declaration("Inputs", inputs, feedType),
    ...declaration("Outputs", outputs, resultType),
  ].join("\n");
}

export const types: Verb<Options> = {
  name: "types",
  summary: "write the TypeScript types of a model's inputs and outputs",
  examples: ["types model.onnx -o model.ts", "types vad.onnx --pin sr=16000 -i state=2,1,128 --state state=stateN"],
  declare(command) {
    command
      .argument("[model]", "a path or URL (default: the embedded digit classifier)")
      .option("-o, --save <file>", "where the types go (default: standard output)");
    declareTableOptions(command, { state: true });
  },
  async run([path], options, terminal) {
    const data = await readModel(path, options, terminal);
    const plan = planOf(data, await readProfile(data, options, terminal));
    const fed = plan.inputs.filter(({ pinned }) => pinned === undefined);
    const inputs = [
      ...fed.map(({ name, type, feedback }) => ({ name, type, isOptional: feedback !== undefined })),
      ...plan.ignored.map((name) => ({ name, type: data.graph.value(name).type, isOptional: true })),
    ];
    const outputs = plan.outputs.map(({ name }, i) => ({
      name,
      type: plan.dimNames.outside(plan.graph.outputs[i].type),
      isOptional: false,
    }));
    const source = sourceOf(inputs, outputs);
    const { save } = options;
    if (save !== undefined)
      writeFiles(new Map([[save, `${source}\n`]]), [...filesOf(path, data), ...pinnedFiles(data, options)]);
    return {
      json: { source, saved: save === undefined ? [] : [save] },
      show(page) {
        for (const line of save === undefined ? source.split("\n") : [`Saved ${save}`]) page.line(line);
      },
    };
  },
};
