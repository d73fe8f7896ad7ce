import { Graph, type GraphValue, inputValue, type Node, qualifiedOp, weightValue } from "../../graph/index.ts";
import { createNode, DEFAULT_OPSET, Draft, inlineGraph } from "../../ops/index.ts";
import { need } from "../../passes/composer.ts";
import { tryExpansion } from "../../passes/expansion.ts";
import { decompositionOf, isRevised } from "../../passes/index.ts";
import { scalarOf } from "../../passes/match.ts";
import { asResults, isBuiltIn } from "../../passes/rewrite.ts";
import { restamped, takeUpgradeStep } from "../../passes/upgrade.ts";
import { isFixed, sameDims, tensorType } from "../../tensor/index.ts";
import type { Ledger, NodeRecord, Outcome } from "./ledger.ts";
import { dimsAt, isVariable, MOST, type Traced, varies } from "./lengths.ts";
import { shortConstant, workOf } from "./measure.ts";
import { type IndexCheck, opsetBeside, Padder, type Rules } from "./padder.ts";
import { arithmetic } from "./rules/arithmetic.ts";
import { indexing } from "./rules/indexing.ts";
import { layers } from "./rules/layers.ts";
import { movement } from "./rules/movement.ts";

const rules = new Map(Object.entries<Rules[string]>({ ...arithmetic, ...movement, ...indexing, ...layers }));

type Results = readonly (Traced | undefined)[];

const unvarying = (value: GraphValue): Traced => ({ value, lengths: isFixed(value.dims) ? value.dims : [] });

/** Writes the nodes of a model on padded values. */
export class Tracer {
  readonly checks: IndexCheck[] = [];
  readonly #ledger: Ledger;
  readonly #values = new Map<GraphValue, Traced>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  bind(value: GraphValue, traced: Traced): void {
    this.#values.set(value, traced);
  }

  readonly traced = (value: GraphValue): Traced => this.#values.get(value) ?? unvarying(value);

  /** Throws if the node cannot be padded. */
  trace(node: Node): void {
    need(node.controlDependencies.length === 0);
    for (const [i, result] of this.#resultsOf(node).entries())
      if (result !== undefined) this.bind(node.outputs[i], result);
  }

  #follow(nodes: readonly Node[], results: readonly (GraphValue | undefined)[]): Results {
    for (const node of nodes) this.trace(node);
    return results.map((result) => result && this.traced(result));
  }

  #resultsOf(given: Node): Results {
    const operands = given.inputs.map((input) => input && this.traced(input));
    const condition = given.is("If") && operands[0] && shortConstant(operands[0]) && scalarOf(operands[0].value);
    if (typeof condition === "number") {
      const { nodes, outputs } = given.attributes.graph(condition === 0 ? "else_branch" : "then_branch").pruned();
      return this.#follow(nodes, outputs);
    }
    if (!given.reads().map(this.traced).some(varies)) return this.#copy(given);
    need(isBuiltIn(given) && given.attributes.subgraphs().length === 0);
    const step = this.#ledger.step(given, operands);
    const known = step.outcomes.map((outcome, i) => this.#known(given.outputNames[i], outcome));
    if (known.every((result) => result !== undefined)) return known;

    const inputs = operands.map((operand) => operand && this.#standIn(operand));
    const spec = { ...given, inputs };
    const node = createNode(given.domain ? spec : restamped(spec, DEFAULT_OPSET), this.#ledger);
    const isCurrent = node.domain !== "" || node.opset >= DEFAULT_OPSET;
    if (isCurrent && rules.has(qualifiedOp(node)) && !isRevised(node)) return this.#apply(node, operands, step);
    const draft = new Draft({ opset: opsetBeside(node), limits: this.#ledger.limits });
    const expanded = isCurrent
      ? tryExpansion(need(decompositionOf(node)), node, draft.opset, draft)
      : takeUpgradeStep(node, DEFAULT_OPSET, draft);
    const { draft: made, results } = need(expanded);
    const outputs = results.filter((result) => result !== undefined);
    return this.#follow(new Graph({ inputs: [], outputs, nodes: made.nodes }).pruned().nodes, results);
  }

  #copy(node: Node): Results {
    const draft = new Draft({ opset: node.opset, limits: this.#ledger.limits });
    const reads = [...new Set(node.reads())];
    const alone = new Graph({ inputs: reads, nodes: [node], outputs: node.outputs });
    const outputs = inlineGraph(
      draft,
      alone,
      reads.map((read) => this.traced(read).value),
    );
    for (const copy of draft.nodes) this.#ledger.fixedWork += workOf(copy);
    return outputs.map(unvarying);
  }

  #known(name: string, { dtype, lengths, constant, figure }: Outcome): Traced | undefined {
    if (constant !== undefined) return unvarying(weightValue(name, constant));
    if (figure === undefined) return undefined;
    const value = this.#ledger.feed(this.#ledger.keyOf(figure), dtype, figure.most.dims, (run) => run.tensor(figure));
    return { value, lengths, figure };
  }

  /** A value with a name for each variable, so that a decomposition assumes no more than holds in every run. */
  #standIn(operand: Traced): GraphValue {
    const { value, lengths } = operand;
    if (!varies(operand)) return value;
    const dims = lengths.map((length) => (isVariable(length) ? this.#ledger.keyOf(length) : length));
    const standIn = inputValue(value.name, tensorType(value.dtype, dims));
    this.bind(standIn, operand);
    return standIn;
  }

  #apply(node: Node, operands: Results, step: NodeRecord): Results {
    const g = new Padder(this.#ledger, step, node);
    const results = asResults(need(rules.get(qualifiedOp(node)))(g, operands as readonly Traced[], node));
    step.repeats++;
    this.checks.push(...g.checks);
    return results.map((value, i) => {
      const { dtype, lengths } = step.outcomes[i];
      return { value: need(value?.dtype === dtype && sameDims(value.dims, dimsAt(MOST, lengths)) && value), lengths };
    });
  }
}
