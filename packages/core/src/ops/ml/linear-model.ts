import { badAttribute } from "../dims.ts";
import { type AttributeOwner, ofLength } from "../parsed.ts";
import { classLabels } from "./lists.ts";
import { targetCount } from "./predictors.ts";
import { postTransform, type Scoring } from "./scoring.ts";

/** Scores are `weights · features + intercepts`. */
export interface LinearModel extends Scoring {
  readonly featureCount: number;
  /** `[scoreCount, featureCount]`. */
  readonly weights: readonly number[];
  readonly intercepts: readonly number[];
}

/** The width of a matrix of `rows` rows, which the attribute `name` holds flat. */
export function widthOf(matrix: readonly number[], rows: number, name: string): number {
  if (matrix.length % rows === 0) return matrix.length / rows;
  return badAttribute(`the attribute "${name}" has ${matrix.length} items, which do not make ${rows} equal rows.`);
}

/** Reads a LinearClassifier or a LinearRegressor. */
export function parseLinearModel(node: AttributeOwner): LinearModel {
  const { attributes } = node;
  const labels = node.op === "LinearClassifier" ? classLabels(attributes).read() : undefined;
  const [weights, stated] = [attributes.floats("coefficients"), attributes.floats("intercepts", [])];
  const isBinary = labels?.data.length === 2 && stated.length === 1;
  const scoreCount = isBinary ? 1 : (labels?.data.length ?? targetCount(node));
  const transform = postTransform(node);
  return {
    scoreCount,
    featureCount: widthOf(weights, scoreCount, "coefficients"),
    weights,
    intercepts: stated.length > 0 ? ofLength(stated, "intercepts", scoreCount) : new Array(scoreCount).fill(0),
    binary: isBinary ? "margin" : undefined,
    transform,
    labels,
  };
}
