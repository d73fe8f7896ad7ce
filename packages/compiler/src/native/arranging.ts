import { range } from "@sardonyx/core/kit";
import type { Routine } from "../ir/index.ts";
import { kernelWriter } from "../kernels/index.ts";
import { load, result } from "../program/expression.ts";
import { elementBytes, type PanelPlan, type Region } from "../program/region.ts";
import type { KernelStep } from "../program/steps.ts";
import { insertAxes, permute, pick, slice, type View } from "../program/view.ts";
import type { Target } from "../target.ts";
import { checkBounds } from "./bounds.ts";

/** A routine, and where each of its pointers starts: so many bytes into the source, or into the constant. */
export interface ArrangingCall {
  readonly routine: Routine;
  readonly pointers: readonly { readonly isSource: boolean; readonly offset: number }[];
}

function stepsFor(
  region: Region,
  source: Region,
  { from, columnAxis, panelColumns, strides, matrices }: PanelPlan,
): KernelStep[] {
  const columns = from.dims[columnAxis];
  const [whole, rest, apart] = [Math.floor(columns / panelColumns), columns % panelColumns, from.strides[columnAxis]];
  const panels = [whole + Number(rest > 0), panelColumns];
  const given = insertAxes(
    pick({ region: source, offset: from.offset, dims: from.dims, strides: from.strides }, columnAxis, 0),
    columnAxis,
    panels,
    [apart * panelColumns, apart],
  );
  const dims = matrices ? [...given.dims.slice(0, -2), ...matrices.map(({ length }) => length)] : given.dims;
  const parts = [
    (view: View): View => slice(view, columnAxis, 0, whole),
    (view: View): View => slice(slice(view, columnAxis, whole, 1), columnAxis + 1, 0, rest),
  ].filter((_, i) => [whole, rest][i] > 0);
  // A tile's vectors go along the axis before its own two.
  const order = range(dims.length)
    .toSpliced(columnAxis + 1, 1)
    .toSpliced(-2, 0, columnAxis + 1);
  return parts.map((part): KernelStep => {
    const [input, output] = [given, { region, offset: 0, dims, strides }].map(part);
    if (matrices === undefined) return { kind: "map", nodes: [], output, value: load(input), reduced: [] };
    const [down, across] = matrices;
    const value = result(region.dtype === "float32" ? "float32" : "int32");
    return {
      kind: "tile",
      nodes: [],
      output: permute(output, order),
      source: permute(input, order),
      down,
      across,
      divisor: 1,
      value,
    };
  });
}

/** Gives the calls that write a constant with a `PanelPlan`, from a copy of its source. Constants of one form share routines. */
export function arrangerFor(target: Target): (region: Region, plan: PanelPlan, sourceBytes: number) => ArrangingCall[] {
  const kernelFor = kernelWriter(target);
  return (region, plan, sourceBytes) => {
    const width = elementBytes(region.dtype);
    const source: Region = { id: -3, dtype: region.dtype, length: sourceBytes / width, role: "scratch" };
    const steps = stepsFor(region, source, plan);
    checkBounds({ steps, sizes: undefined }, 1);
    return steps.map(kernelFor).map(({ routine, pointers }) => ({
      routine,
      pointers: pointers.map((view) => ({ isSource: view.region === source, offset: (view.offset as number) * width })),
    }));
  };
}
