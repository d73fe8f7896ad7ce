// A program that drops a model without disposing of it, and ends once the model's process has.
import "./fragile-backend.ts";
import { setTimeout } from "node:timers/promises";
import { loadModel } from "@sardonyx/core";
import { count, counting } from "./models.ts";

const pid = await loadModel(counting(), { backend: "fragile", worker: true }).then((model) => count(model, 0));
try {
  while (process.kill(pid, 0)) {
    gc();
    await setTimeout(20);
  }
} catch (error) {
  console.log(error.code);
}
