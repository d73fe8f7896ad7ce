import { load, time } from "./pipelines.js";

const calls = { load, time };
process.on("message", async ([name, argument]) => process.send(await calls[name](argument)));
process.send("ready");
