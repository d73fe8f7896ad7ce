// Safe in browsers. What needs files or processes is in ./node.ts.
export { compareValues, modelTolerance, onnxTolerance, type Tolerance } from "./compare.ts";
export { checkGenerated, generateCase, generatedKinds } from "./generate/index.ts";
export { resizedFeeds, withOpenDims } from "./generate/open-dims.ts";
export { Random } from "./generate/random.ts";
export { type Generator, type Generators, Sketch } from "./generate/sketch.ts";
export { type CaseResult, inferCase, runCase, type Status, type Subject } from "./run-case.ts";
export { type CaseFiles, type DataSet, parseCase, type TestCase } from "./test-case.ts";
