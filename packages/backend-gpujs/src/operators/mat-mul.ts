import { dimsOf, type Translations } from "../plan/planner.ts";
import { broadcast, folded, folds } from "../plan/term.ts";

export const matMul: Translations = {
  MatMul(planner, { inputs, outputs }) {
    const dims = dimsOf(outputs[0]);
    const a = planner.readable(planner.term(inputs[0]));
    const second = planner.term(inputs[1]);
    const b = planner.packed(second, second.dims.length - 1);
    const [hasRows, hasColumns] = [a.dims.length > 1, b.dims.length > 1];
    const batch = dims.slice(0, dims.length - Number(hasRows) - Number(hasColumns));
    const left = broadcast(a, [...batch, ...a.dims.slice(-2)]);
    const right = broadcast(b, [...batch, ...b.dims.slice(-2)]);
    return folded({ dims, packedAxis: hasColumns ? dims.length - 1 : undefined }, folds.sum, a.dims.slice(-1), [
      [left, (at, [k]) => [...at.slice(0, left.dims.length - 1), k]],
      [right, (at, [k]) => [...at.slice(0, batch.length), k, ...(hasColumns ? at.slice(-1) : [])]],
    ]);
  },
};
