// Compiling for sizes that only a run can tell. It is an entry of its own, so that a page fetches it only for such a model.

import {
  type CompileContext,
  type Graph,
  loadKernels,
  lowerFor,
  optimizeForRun,
  qualifiedOp,
  SardonyxError,
} from "@sardonyx/core/kit";
import { type DressAll, splitHostOutputs } from "../canonical/dressing.ts";
import { isHostWork, repertoireOf } from "../canonical/index.ts";
import { type Compiled, type CompileOptions, compile } from "../compile.ts";
import { type Outlook, Sizer } from "../layout/open/sizer.ts";
import { isTranslated } from "../layout/translations.ts";
import { APPENDING, withAppendingAttention, withChoices } from "./premises.ts";
import { withShapeRules } from "./shape-rules.ts";

export type { Berth } from "../memory/plan.ts";
export type { Cache } from "../program/steps.ts";
export type { SizePlan } from "../sizes/phases.ts";
export type { Variable } from "../sizes/size.ts";
export { Binder, BrokenGuesses, type Workspace } from "./binder.ts";

export interface OpenOptions extends CompileOptions, Pick<Outlook, "mayGuess" | "sample" | "feedback"> {
  readonly backend: string;
  /** No more can be fixed, so the host runs any node that cannot be translated. */
  readonly isLastResort: boolean;
}

export interface OpenCompiled extends Compiled {
  readonly dressAll: DressAll | undefined;
}

/** Whether fixing more of the inputs might mend an error. */
export function isRefusal(error: unknown): boolean {
  return error instanceof SardonyxError && error.code === "UnsupportedOperator";
}

/** Takes an optimised graph, whose dims may be open or depend on data, through every stage. */
export async function compileOpen(given: Graph, context: CompileContext, options: OpenOptions): Promise<OpenCompiled> {
  const { limits, backend, isLastResort } = options;
  const repertoire = repertoireOf(backend);
  const { graph: checked, probes } = withShapeRules(given, limits);
  const appending = options.mayGuess(APPENDING) ? await withAppendingAttention(checked, limits) : undefined;
  if (appending !== undefined) probes.push({ guesses: [APPENDING] });
  const [hostOps, givenUp] = [new Set<string>(), new Set<string>()];
  const mayGuess = (name: string): boolean => options.mayGuess(name) && !givenUp.has(name);
  for (let graph = await lowerFor(repertoire, appending ?? checked, limits); ; ) {
    const hosted = graph.allNodes().filter((node) => isHostWork(node) && !isTranslated(node));
    await loadKernels(hosted);
    for (const node of hosted) hostOps.add(qualifiedOp(node));
    const { graph: computed, dressAll } = splitHostOutputs(graph, given.outputs.length);
    let sizer: Sizer | undefined;
    const outlook = { ...options, mayGuess, hostOps, probes };
    try {
      return {
        ...(await compile(computed, { ...options, makeSizer: (layout) => (sizer = new Sizer(layout, outlook)) })),
        dressAll,
      };
    } catch (error) {
      if (sizer === undefined || !isRefusal(error)) throw error;
      const { node, guess } = sizer.failure;
      if (guess !== undefined) givenUp.add(guess);
      else if (sizer.choices.size > 0) {
        // Lowering can do more once the ranks after each If are known.
        probes.push(...Array.from(sizer.choices, () => ({ guesses: [] })));
        graph = await lowerFor(
          repertoire,
          await optimizeForRun(withChoices(graph, sizer.choices, limits), context),
          limits,
        );
      } else if (
        isLastResort &&
        node?.attributes.subgraphs().length === 0 &&
        isTranslated(node) &&
        !hostOps.has(qualifiedOp(node))
      ) {
        await loadKernels([node]);
        hostOps.add(qualifiedOp(node));
      } else throw error;
    }
  }
}
