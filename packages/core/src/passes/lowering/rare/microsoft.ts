import { type Expansions, inDomain } from "../../expansion.ts";
import { blocks } from "./blocks.ts";
import { distancesAndHashes } from "./distances-and-hashes.ts";
import { fused } from "./fused.ts";
import { groupQuery } from "./group-query.ts";
import { multiHead } from "./multi-head.ts";
import { qlinear } from "./qlinear.ts";

export const expansions: Expansions = inDomain("com.microsoft", {
  ...blocks,
  ...distancesAndHashes,
  ...fused,
  ...groupQuery,
  ...multiHead,
  ...qlinear,
});
