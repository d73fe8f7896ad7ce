import { readFile } from "node:fs/promises";
import { node } from "../node-platform.ts";
import { measureTask } from "../tasks/measure.ts";
import { report } from "./report.js";

report((trial) => measureTask(trial, node, readFile));
