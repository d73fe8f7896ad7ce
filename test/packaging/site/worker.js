import "sardonyx/jit";
import { classify } from "./classify.js";

classify("jit").then(postMessage, (error) => postMessage(String(error)));
