import * as calls from "./pipelines.js";

globalThis.calls = calls;
