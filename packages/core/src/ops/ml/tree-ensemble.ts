import { quote } from "../../errors/index.ts";
import type { Attributes } from "../../graph/index.ts";
import { toNumbers } from "../../tensor/index.ts";
import { badAttribute } from "../dims.ts";
import { type AttributeOwner, ofLength } from "../parsed.ts";
import { classLabels, findList } from "./lists.ts";
import { targetCount } from "./predictors.ts";
import { decode, postTransform, type Scoring } from "./scoring.ts";

// Both are in the order of TreeEnsemble's codes.
const BRANCH_MODES = ["LEQ", "LT", "GTE", "GT", "EQ", "NEQ", "MEMBER"] as const;
const AGGREGATES = ["AVERAGE", "SUM", "MIN", "MAX"] as const;

/** A link is the index of a branch or, when negative, the bitwise complement of the index of a leaf. */
export interface TreeBranch {
  readonly feature: number;
  /** How the feature, on the left, is compared with the threshold. `MEMBER` looks it up in `members` instead. */
  readonly mode: (typeof BRANCH_MODES)[number];
  readonly threshold: number;
  readonly members: ReadonlySet<number> | undefined;
  /** Whether NaN passes the test whatever the comparison says. */
  readonly missingIsTrue: boolean;
  readonly ifTrue: number;
  readonly ifFalse: number;
}

/** What a leaf adds to some of the scores. */
export type TreeLeaf = readonly { readonly target: number; readonly weight: number }[];

/** Links are in range and make no cycle, though trees may share branches and leaves. */
export interface TreeEnsemble extends Scoring {
  /** A link for each tree. */
  readonly roots: readonly number[];
  readonly branches: readonly TreeBranch[];
  readonly leaves: readonly TreeLeaf[];
  /** The least number of features that a row must have. */
  readonly featureCount: number;
  /** How the trees' weights for one target combine. A target that no tree reaches scores 0. */
  readonly aggregate: (typeof AGGREGATES)[number];
  /** Added to the aggregated scores. It is empty, or has an item for each. */
  readonly base: readonly number[];
}

type Trees = Pick<TreeEnsemble, "roots" | "branches" | "leaves">;

/** A list of floats, which may also come as a tensor of doubles. */
function numbersIn(attributes: Attributes, name: string, ...lengths: readonly number[]): number[] {
  const list = findList(attributes, `${name}_as_tensor`, name);
  const numbers = list === undefined ? [] : toNumbers(list.read());
  return lengths.length > 0 ? ofLength(numbers, name, ...lengths) : numbers;
}

function checkIndex(index: number, count: number, name: string): number {
  if (index >= 0 && index < count) return index;
  return badAttribute(`the attribute ${quote(name)} holds ${index}, expected 0 to ${count - 1}.`);
}

/** The sets of the MEMBER branches follow one another, each ended by NaN. */
function memberSets(values: readonly number[]): Set<number>[] {
  const sets = [new Set<number>()];
  for (const value of values) {
    if (Number.isNaN(value)) sets.push(new Set());
    else sets[sets.length - 1].add(value);
  }
  return sets;
}

/** TreeEnsemble lists branches and leaves apart, and links them by position. */
function readIndexedTrees(attributes: Attributes): Trees {
  const features = numbersIn(attributes, "nodes_featureids");
  const column = (name: string): number[] => numbersIn(attributes, name, features.length);
  const targets = numbersIn(attributes, "leaf_targetids");
  const weights = numbersIn(attributes, "leaf_weights", targets.length);
  const [ifTrue, ifFalse] = ["true", "false"].map((side) => {
    const [name, isLeaf] = [`nodes_${side}nodeids`, column(`nodes_${side}leafs`)];
    return column(name).map((id, i) =>
      isLeaf[i] ? ~checkIndex(id, targets.length, name) : checkIndex(id, features.length, name),
    );
  });
  const [modes, thresholds] = [column("nodes_modes"), column("nodes_splits")];
  const missing = numbersIn(attributes, "nodes_missing_value_tracks_true", 0, features.length);
  const sets = memberSets(numbersIn(attributes, "membership_values")).values();
  const nextSet = (): Set<number> => sets.next().value ?? badAttribute('"membership_values" holds too few sets.');
  const branches = features.map((feature, i): TreeBranch => {
    const mode = decode(BRANCH_MODES, modes[i], "the mode of a branch");
    const members = mode === "MEMBER" ? nextSet() : undefined;
    const missingIsTrue = Boolean(missing[i]);
    return { feature, mode, threshold: thresholds[i], members, missingIsTrue, ifTrue: ifTrue[i], ifFalse: ifFalse[i] };
  });
  return {
    roots: attributes.ints("tree_roots").map((root) => checkIndex(root, branches.length, "tree_roots")),
    branches,
    leaves: targets.map((target, i) => [{ target, weight: weights[i] }]),
  };
}

/** The older operators list all nodes together, and name each by a tree id and a node id. */
function readNamedTrees(attributes: Attributes, prefix: "class" | "target"): Trees {
  const modes = attributes.strings("nodes_modes", []);
  const column = (name: string): number[] => numbersIn(attributes, `nodes_${name}`, modes.length);
  const [trees, ids, features, thresholds] = ["treeids", "nodeids", "featureids", "values"].map(column);
  const [trueIds, falseIds] = ["truenodeids", "falsenodeids"].map(column);
  const missing = numbersIn(attributes, "nodes_missing_value_tracks_true");
  const leaves: TreeLeaf[number][][] = [];
  const branchRows: number[] = [];
  const roots: number[] = [];
  const linksByTree = new Map<number, Map<number, number>>();
  modes.forEach((mode, i) => {
    const link = mode === "LEAF" ? ~(leaves.push([]) - 1) : branchRows.push(i) - 1;
    const links = linksByTree.get(trees[i]) ?? new Map<number, number>();
    if (links.size === 0) roots.push(link);
    if (links.has(ids[i])) badAttribute(`the tree ${trees[i]} has two nodes with the id ${ids[i]}.`);
    linksByTree.set(trees[i], links.set(ids[i], link));
  });
  const linkTo = (tree: number, id: number): number =>
    linksByTree.get(tree)?.get(id) ?? badAttribute(`the tree ${tree} has no node ${id}.`);
  const targets = numbersIn(attributes, `${prefix}_ids`);
  const [leafTrees, leafIds, weights] = ["treeids", "nodeids", "weights"].map((name) =>
    numbersIn(attributes, `${prefix}_${name}`, targets.length),
  );
  // Some exporters give branches weights too, which no walk can end on.
  for (const [i, target] of targets.entries()) {
    leaves[~linkTo(leafTrees[i], leafIds[i])]?.push({ target, weight: weights[i] });
  }
  const modesByName = new Map(BRANCH_MODES.slice(0, -1).map((mode) => [`BRANCH_${mode}`, mode]));
  const branches = branchRows.map((i) => ({
    feature: features[i],
    mode: modesByName.get(modes[i]) ?? badAttribute(`a node has the unknown mode ${quote(modes[i])}.`),
    threshold: thresholds[i],
    members: undefined,
    missingIsTrue: Boolean(missing[i]),
    ifTrue: linkTo(trees[i], trueIds[i]),
    ifFalse: linkTo(trees[i], falseIds[i]),
  }));
  return { roots, branches, leaves };
}

/** Peels off the branches that nothing links to. Any that remain lie on a cycle, where a walk would never end. */
function checkAcyclic(branches: readonly TreeBranch[]): void {
  const parents = new Int32Array(branches.length);
  const children = ({ ifTrue, ifFalse }: TreeBranch): number[] => [ifTrue, ifFalse].filter((link) => link >= 0);
  for (const branch of branches) for (const child of children(branch)) parents[child]++;
  const peeled = branches.filter((_, i) => parents[i] === 0);
  for (const branch of peeled) {
    for (const child of children(branch)) if (--parents[child] === 0) peeled.push(branches[child]);
  }
  if (peeled.length < branches.length) badAttribute("its branches make a cycle, so they are not trees.");
}

type TreeScoring = Omit<TreeEnsemble, "roots" | "branches" | "featureCount">;

function classifierScoring(node: AttributeOwner, leaves: readonly TreeLeaf[]): TreeScoring {
  const labels = classLabels(node.attributes).read();
  const transform = postTransform(node);
  const weights = leaves.flat();
  const common = { labels, transform, aggregate: "SUM" } as const;
  const scoreCount = labels.data.length;
  if (scoreCount !== 2 || new Set(weights.map(({ target }) => target)).size !== 1) {
    return { ...common, scoreCount, leaves, base: numbersIn(node.attributes, "base_values", 0, scoreCount) };
  }
  // Whichever class the weights name, they score the second. Forests store its probability and boosted trees its margin.
  const isProbability = (transform === "NONE" || transform === "PROBIT") && weights.every(({ weight }) => weight >= 0);
  return {
    ...common,
    scoreCount: 1,
    binary: isProbability ? "probability" : "margin",
    leaves: leaves.map((leaf) => leaf.map(({ weight }) => ({ target: 0, weight }))),
    base: numbersIn(node.attributes, "base_values", 0, 1, 2).slice(-1),
  };
}

function regressorScoring(node: AttributeOwner, leaves: readonly TreeLeaf[]): TreeScoring {
  const { op, attributes } = node;
  const scoreCount = targetCount(node);
  const aggregate =
    op === "TreeEnsemble"
      ? decode(AGGREGATES, attributes.int("aggregate_function", 1), 'the attribute "aggregate_function"')
      : attributes.choice("aggregate_function", AGGREGATES, "SUM");
  const base = numbersIn(attributes, "base_values", 0, scoreCount);
  // With one target, onnxruntime reads only a leaf's first weight. scikit-learn's decision paths repeat it for each class.
  const counted = scoreCount === 1 ? leaves.map((leaf) => leaf.slice(0, 1)) : leaves;
  return { scoreCount, aggregate, base, leaves: counted, transform: postTransform(node) };
}

/** Reads a TreeEnsemble, a TreeEnsembleClassifier or a TreeEnsembleRegressor. */
export function parseTreeEnsemble(node: AttributeOwner): TreeEnsemble {
  const isClassifier = node.op === "TreeEnsembleClassifier";
  const { roots, branches, leaves } =
    node.op === "TreeEnsemble"
      ? readIndexedTrees(node.attributes)
      : readNamedTrees(node.attributes, isClassifier ? "class" : "target");
  checkAcyclic(branches);
  const scoring = (isClassifier ? classifierScoring : regressorScoring)(node, leaves);
  for (const { target } of scoring.leaves.flat()) {
    if (target < 0 || target >= scoring.scoreCount) {
      badAttribute(`a leaf scores the target ${target}, expected 0 to ${scoring.scoreCount - 1}.`);
    }
  }
  let featureCount = 0;
  for (const { feature } of branches) {
    if (feature < 0) badAttribute(`a branch tests the feature ${feature}, which is negative.`);
    featureCount = Math.max(featureCount, feature + 1);
  }
  return { ...scoring, roots, branches, featureCount };
}
