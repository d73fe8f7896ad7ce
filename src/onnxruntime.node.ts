// The entry `sardonyx/onnxruntime` in Node, where `auto` may choose any built-in backend.
import "./node.ts";

export * from "../packages/onnxruntime/src/node.ts";
export { default } from "../packages/onnxruntime/src/node.ts";
