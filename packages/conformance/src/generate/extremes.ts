import { cornerGenerators } from "./extremes/corners.ts";
import { formGenerators } from "./extremes/forms.ts";
import { fusionGenerators } from "./extremes/fusions.ts";
import { integerGenerators } from "./extremes/integers.ts";
import { offsetGenerators } from "./extremes/offsets.ts";
import { quantizationGenerators } from "./extremes/quantization.ts";
import { windowGenerators } from "./extremes/windows.ts";
import type { Generators } from "./sketch.ts";

/** Valid graphs that aim at the faults of kernels and optimisers. Plain onnxruntime is no judge of them. */
export const extremeGenerators: Generators = {
  ...integerGenerators,
  ...quantizationGenerators,
  ...offsetGenerators,
  ...fusionGenerators,
  ...cornerGenerators,
  ...formGenerators,
  ...windowGenerators,
};
