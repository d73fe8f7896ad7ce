export * from "./constant.ts";
export * from "./dtype.ts";
export * from "./narrow-float.ts";
export * from "./packing.ts";
export * from "./tensor.ts";
export * from "./value-type.ts";
