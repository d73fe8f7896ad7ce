import type { Tensor } from "../../tensor/index.ts";
import { badAttribute } from "../dims.ts";
import type { AttributeOwner } from "../parsed.ts";

/** In the order of TreeEnsemble's codes. */
const POST_TRANSFORMS = ["NONE", "SOFTMAX", "LOGISTIC", "SOFTMAX_ZERO", "PROBIT"] as const;
export type PostTransform = (typeof POST_TRANSFORMS)[number];

/** How a row's raw scores become its outputs. */
export interface Scoring {
  /** How many raw scores a row has. */
  readonly scoreCount: number;
  /**
   * Set when one score `s` stands for two classes. It becomes `[1 - s, s]` if it is a probability and `[-s, s]` if it is
   * a margin. The label is that of the first greatest score after this step, and the transform comes last.
   */
  readonly binary?: "probability" | "margin" | undefined;
  readonly transform: PostTransform;
  /** A classifier's labels, int64 or string. */
  readonly labels?: Tensor | undefined;
}

/** The item that a numeric code stands for. */
export function decode<Item>(items: readonly Item[], code: number, what: string): Item {
  return items[code] ?? badAttribute(`${what} is ${code}, expected 0 to ${items.length - 1}.`);
}

export function postTransform({ op, attributes }: AttributeOwner): PostTransform {
  return op === "TreeEnsemble"
    ? decode(POST_TRANSFORMS, attributes.int("post_transform", 0), 'the attribute "post_transform"')
    : attributes.choice("post_transform", POST_TRANSFORMS, "NONE");
}
