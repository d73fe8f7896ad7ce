// A program that leaves in the middle of an endless run, in the way that its argument names.
import "@sardonyx/backend-cpu-native";
import "@sardonyx/backend-jit";
import "@sardonyx/backend-jit-native";
import { setTimeout } from "node:timers/promises";
import { loadModel } from "@sardonyx/core";
import { count, counting, ENDLESS, noLimit } from "./models.ts";

const [backend, way] = process.argv.slice(2);
void count(await loadModel(counting(), { backend, worker: true, limits: noLimit }), ENDLESS);
await setTimeout(100);
if (way === "exit") process.exit(7);
process.kill(process.pid, "SIGKILL");
