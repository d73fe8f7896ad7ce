// The longer of the tests that the two backends share.
import { describe, vi } from "vitest";

vi.mock("../../backend-jit/test/subject.ts", () => import("./subject.ts"));

describe.each(["changing-sizes-properties.slow", "math", "winograd"])(
  "jit-native passes jit's tests of %s",
  async (name) => {
    await import(`../../backend-jit/test/${name}.test.ts`);
  },
);
