// The two backends share a compiler and a host, and so these tests.
import { describe, vi } from "vitest";

vi.mock("../../backend-jit/test/subject.ts", () => import("./subject.ts"));

describe.each([
  "byte-products",
  "changing-sizes",
  "distances",
  "growing-cache",
  "label-encoder",
  "large-kernels",
  "models",
  "threads",
  "unusual-values",
])("jit-native passes jit's tests of %s", async (name) => {
  await import(`../../backend-jit/test/${name}.test.ts`);
});
