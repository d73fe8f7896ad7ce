import "./runtime/node-files.ts";

export * from "./index.ts";
