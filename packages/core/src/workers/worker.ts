// The script of a Web Worker that holds only core's backends.
import { serveInWebWorker } from "./serve.ts";

serveInWebWorker();
