import { describe, test } from "vitest";
import { agreementChecks } from "../../compiler/test/interpreter/agreement.ts";
import { processor } from "../src/system/processor.ts";
import { targetFor } from "../src/targets.ts";
import { executorFor } from "./support.ts";

describe.each(processor().sets)("with %s, machine code agrees with the interpreter:", (set) => {
  const target = targetFor(set, 0);
  test.each(agreementChecks(target, executorFor(target)))("%s", (_, check) => check());
});
