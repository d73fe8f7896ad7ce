import { nodesOf } from "../program/expression.ts";
import type { Region } from "../program/region.ts";
import { hostStepsOf, isKernel, operandViews, type Step, withViews } from "../program/steps.ts";
import { axisOrder, coversRegion, isBroadcast, isFixedView, strideOf, type View } from "../program/view.ts";
import { isVariable, plus } from "../sizes/size.ts";
import { composeView, ifComposable } from "./compose.ts";
import type { Fusion } from "./merge.ts";

/** Whether a step reaches into the region further than its views say, which only a plain shift keeps right. */
function needsSameStrides(step: Step, region: Region): boolean {
  if (!isKernel(step)) return true;
  if (step.kind === "product" && step.right.region === region) return true;
  if (step.kind === "blocks" && operandViews(step).some((view) => view.region === region)) return true;
  if (step.kind === "scatter" && step.output.region === region) return true;
  return nodesOf(step.value).some((node) => node.kind === "gather" && node.view.region === region);
}

const hostViewsOf = (step: Step): View[] =>
  hostStepsOf([step]).flatMap(({ inputs, outputs }) => [...inputs, ...outputs]);

/**
 * Removes a copy by moving its source to where the copy would be. So the parts of a Concat are computed in place, a
 * convolution's input is born padded, and outputs are written straight to their buffers.
 */
export const rehomeSource: Fusion = (schedule, copy, region) => {
  const { step } = copy;
  if (step.kind !== "map" || step.value.kind !== "load" || step.reduced.length > 0 || !schedule.owns(region))
    return undefined;
  const [source, home] = [step.value.view, step.output];
  if (home.region === region || !coversRegion(source) || isBroadcast(source)) return undefined;
  const fastest = axisOrder(source).findLast((axis) => strideOf(source, axis) !== 0);
  if (fastest !== undefined && home.strides[fastest] !== 1) return undefined;
  const users = [...new Set([...schedule.writers(region), ...schedule.readers(region)])].filter(
    (user) => user !== copy,
  );
  const born = users.reduce((least, { time }) => Math.min(least, time), copy.time);
  const isPlacedInRun = isVariable(home.region.length) || !isFixedView(home);
  if (isPlacedInRun && schedule.spansPhases(born, copy.time)) return undefined;
  // The host takes dense views, and may place their regions anew.
  if (users.some((user) => hostViewsOf(user.step).some((view) => view.region === region))) return undefined;
  if (schedule.isRewritten(home.region) || schedule.isRewritten(region)) {
    const rivals = [...schedule.writers(home.region), ...schedule.readers(home.region)].filter(
      (rival) => rival !== copy,
    );
    const isOverwritten =
      schedule.isRewritten(home.region) &&
      (users.some(({ time }) => time >= copy.time) || rivals.some(({ time }) => time >= born && time <= copy.time));
    if (isOverwritten || [...schedule.writers(region)].some(({ time }) => time >= copy.time)) return undefined;
  }
  const isShift = !home.advance && source.dims.every((_, axis) => strideOf(source, axis) === strideOf(home, axis));
  if (!isShift && users.some((user) => needsSameStrides(user.step, region))) return undefined;
  const move = (view: View): View | undefined => {
    if (view.region !== region) return view;
    return isShift
      ? { ...view, region: home.region, offset: plus(view.offset, home.offset) }
      : composeView(view, source, home);
  };
  const moved = ifComposable(move, (change) => users.map((user) => withViews(user.step, change)));
  if (moved === undefined) return undefined;
  if (schedule.isRewritten(region)) schedule.markRewritten(home.region);
  for (const entry of [copy, ...users]) schedule.remove(entry);
  return moved.map((each, i) => schedule.add(each, users[i].time));
};
