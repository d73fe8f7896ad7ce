export {
  convTransposeWindow,
  convWindow,
  poolWindow,
  type TransposedWindow,
  type Window,
} from "./convolution/window.ts";
