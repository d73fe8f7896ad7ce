import "sardonyx/jit";
import "sardonyx/wasm";

export { measureStalls } from "./stalls.js";
