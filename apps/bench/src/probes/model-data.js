import { makeModelDataFromONNX } from "sardonyx";
import { report } from "./report.js";

report(async (path) => void (await makeModelDataFromONNX(path)));
