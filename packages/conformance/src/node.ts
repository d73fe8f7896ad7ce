export {
  type CaseSource,
  dataFolder,
  type FolderSource,
  findCases,
  loadCase,
  readCaseFiles,
  suiteCases,
} from "./cases.ts";
export { worseThanRecorded } from "./expected.ts";
export * from "./index.ts";
export { type IsolationOptions, runIsolated } from "./isolate.ts";
