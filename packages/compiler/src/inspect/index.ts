// What only tests and traces need. It is an entry of its own, so that a page does not fetch it to run a model.
import { printGraph } from "@sardonyx/core/kit";
import type { Stage } from "../compile.ts";
import { printMemoryPlan, printProgram } from "./print-program.ts";
import { printRoutines } from "./print-routines.ts";

export { bytePrimitives, checkRoutines, signatures } from "./check.ts";
export { printRoutines };

export function printStage(stage: Stage): string {
  if (stage.name === "canonical") return printGraph(stage.graph);
  if (stage.name === "memory") return printMemoryPlan(stage.memory);
  return stage.name === "kernels" ? printRoutines(stage.entry) : printProgram(stage.program);
}
