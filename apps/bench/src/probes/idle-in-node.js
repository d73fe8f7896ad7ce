import { report } from "./report.js";
import { measureIdling } from "./timers.js";

report(measureIdling);
