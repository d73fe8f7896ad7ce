// Lets Node 20 run the workspace's TypeScript as Node 24 does, in workers and child processes too:
//   node --conditions=sardonyx-source --import ./scripts/run-from-source.js file.ts
import { register } from "node:module";

if (!process.features.typescript) register("./strip-types.js", import.meta.url);
