// Products of bytes on a matrix unit, which multiplies two squares with the side of a vector in one instruction.
import { range } from "@sardonyx/core/kit";
import { add, int, type MatrixRows } from "../ir/index.ts";
import type { ProductStep } from "../program/steps.ts";
import type { View } from "../program/view.ts";
import { isVariable } from "../sizes/size.ts";
import { LANE_BYTES, type Target } from "../target.ts";
import { type DepthPlan, type ProductPlan, planProduct } from "../tiling/product.ts";
import type { Position, Run } from "../tiling/runs.ts";
import { storeSite } from "./access.ts";
import type { Emitter, Kernel } from "./emitter.ts";
import { finish } from "./evaluate.ts";
import { type Prefetch, type Product, productKernel } from "./product.ts";
import { sitesAlong } from "./sites.ts";
import { bytesTo } from "./walker.ts";

/** With fewer rows or lanes than these, loading the unit takes longer than vectors would. */
const LEAST_ROWS = 4;
const LEAST_LANES = 4;

const runsOfDepth = ({ loops, chunked, unrolled }: DepthPlan): Run[] => [
  ...loops,
  ...(chunked ? [chunked.run] : []),
  ...unrolled,
];

/** How many lanes of the depth go at once. They lie side by side, and none may be left over. */
function lanesAtOnce({ depth, left }: ProductPlan, most: number): number | undefined {
  const run = runsOfDepth(depth).at(-1);
  if (run === undefined || isVariable(run.size) || bytesTo(left, [[run.axis, 1]]) !== LANE_BYTES) return undefined;
  const { size } = run;
  return range(most - LEAST_LANES + 1, LEAST_LANES).findLast((count) => size % count === 0);
}

function writeTile(
  emit: Emitter,
  product: Product,
  height: number,
  start: number,
  width: number,
  prefetch?: Prefetch,
): void {
  const { code, walker, lanes } = emit;
  const { step, left, right, rows, columns } = product;
  const runs = runsOfDepth(product.depth);
  const [run, atOnce] = [runs[runs.length - 1], lanesAtOnce(product, lanes) as number];
  const rowsOf = (view: View, at: Position, along: Run): MatrixRows => ({
    address: walker.address(view, at),
    stride: walker.size(bytesTo(view, [[along.axis, 1]])),
  });
  code.matrix({ step: "clear" });
  walker.nest(runs.slice(0, -1), () =>
    walker.chunks(run, atOnce, () => {
      prefetch?.(
        range(atOnce).map((lane) => [[run.axis, lane]]),
        start,
        width,
      );
      code.matrix({ step: "add", left: rowsOf(left, [], rows), right: rowsOf(right, [[columns.axis, start]], run) });
    }),
  );
  code.matrix({ step: "keep" });
  const row = code.let(int(0));
  walker.loop(rows.axis, height, 1, () => {
    for (const [vector, site] of sitesAlong(columns.axis, start, width, lanes).entries()) {
      const sums = code.let({ kind: "matrixSums", type: "int32[]", row, vector });
      storeSite(emit, step.output, site, finish(emit, step.value, site, sums));
    }
    code.set(row, add(row, int(1)));
  });
}

/** A product that does not suit the unit is computed in registers, as are the last few of a variable number of rows. */
export function matrixKernel(target: Target, step: ProductStep): Kernel {
  if (!target.hasMatrixUnit || step.left.region.dtype !== "uint8") return productKernel(target, step);
  const plan = planProduct(target, step);
  const depth = lanesAtOnce(plan, target.lanes);
  const { size } = plan.rows;
  if (depth === undefined || (!isVariable(size) && size < LEAST_ROWS)) return productKernel(target, step);
  return productKernel(target, step, {
    tile: { height: step.panelColumns, width: step.panelColumns },
    leastHeight: LEAST_ROWS,
    writeTile,
    within({ code }, rows, write) {
      code.matrix({ step: "open", rows, depth });
      write();
      code.matrix({ step: "close" });
    },
  });
}
