// For a backend that makes machine code. It is an entry of its own, so that no page fetches it.
export { type ArrangingCall, arrangerFor } from "./arranging.ts";
export { checkBounds } from "./bounds.ts";
