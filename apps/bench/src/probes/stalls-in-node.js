import { report } from "./report.js";
import { measureStalls } from "./stalls.js";

report(measureStalls);
