export * from "./attributes.ts";
export * from "./graph.ts";
export * from "./node.ts";
export * from "./order.ts";
export * from "./state.ts";
export * from "./value.ts";
