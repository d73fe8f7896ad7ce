import { type Generator, generateCase, generatedKinds, Random, Sketch } from "@sardonyx/conformance";
import { parseCase, readCaseFiles } from "@sardonyx/conformance/node";
import { makeModelData, type Value } from "@sardonyx/core";
import { Graph, qualifiedOp } from "@sardonyx/core/kit";
import { allOperators } from "@sardonyx/core/tooling";
import { digitsModel, sampleDigit } from "@sardonyx/digits";
import { containerGenerators } from "./containers.ts";
import { exampleGenerators } from "./examples.ts";
import { guess, isGuessable } from "./guess.ts";

/** A model's file, and values for its inputs. */
export interface Specimen {
  readonly bytes: Uint8Array;
  readonly feeds: ReadonlyMap<string, Value>;
}

type Maker = (seed: number) => Promise<Specimen>;

function sketched(kind: string, generate: Generator): Maker {
  return async (seed) => {
    const sketch = new Sketch(new Random(`${kind}/${seed}`));
    const outputs = [generate(sketch)].flat();
    if (outputs.length === 0) return generated("MixedNetwork")(seed);
    const bytes = makeModelData(new Graph({ inputs: [...sketch.inputs.keys()], outputs })).toONNX();
    return { bytes, feeds: new Map(Array.from(sketch.inputs, ([{ name }, draw]) => [name, draw()])) };
  };
}

function generated(kind: string): Maker {
  return async (seed) => {
    const { data, dataSets } = await generateCase(kind, seed);
    return { bytes: data.toONNX(), feeds: new Map(Object.entries(dataSets[0].inputs)) };
  };
}

const generators: [string, Generator][] = [
  ...Object.entries({ ...exampleGenerators, ...containerGenerators }).map(([name, generate]): [string, Generator] => [
    `example-${name}`,
    generate,
  ]),
  ...allOperators()
    .filter(isGuessable)
    .map((operator): [string, Generator] => [
      `guess-${qualifiedOp({ op: operator.name, domain: operator.domain })}`,
      (sketch) => guess(sketch, operator),
    ]),
];

const makers = new Map<string, Maker>([
  ["digits", async () => ({ bytes: digitsModel, feeds: new Map([["image", sampleDigit]]) })],
  ...generatedKinds.map((kind) => [kind, generated(kind)] as const),
  ...generators.map(([kind, generate]) => [kind, sketched(kind, generate)] as const),
]);

/** The kinds of model that the project makes. Those of many nodes come more than once, as they have more to mutate. */
export const seedKinds: readonly string[] = [...makers.keys()].flatMap((kind) =>
  new Array<string>(/Network$|^(If|Loop|Scan)$/.test(kind) ? 8 : generatedKinds.includes(kind) ? 2 : 1).fill(kind),
);

async function fromFolder(folder: string): Promise<Specimen> {
  const { data, dataSets } = await parseCase(folder, readCaseFiles(folder));
  return { bytes: data.toONNX(), feeds: new Map(Object.entries(dataSets[0].inputs)) };
}

/** A model before any mutation. `kind` is one of `seedKinds`, or a folder in ONNX's test layout. */
export function makeSeed(kind: string, seed: number): Promise<Specimen> {
  return makers.get(kind)?.(seed) ?? fromFolder(kind);
}
