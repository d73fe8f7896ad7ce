import { makeModelDataFromONNX } from "sardonyx";
import { report } from "./report.js";

report(makeModelDataFromONNX);
