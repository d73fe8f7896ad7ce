// Costs are roughly the instructions that one vector takes. They decide what fusion may compute twice, how far a loop
// is unrolled, and which steps are worth sharing among threads.
const SINGLE = 1;
/** A division, a root, or a comparison that looks after NaN. */
const SLOW = 4;
/** A polynomial, or work that goes lane by lane. Rounding is counted here too, and the unrolling was tuned with that. */
const LONG = 16;

export interface OperationTraits {
  readonly cost: number;
  /** "truth" gives a bool. "choice" gives one of its operands, and so needs no rounding or wrapping. */
  readonly gives?: "truth" | "choice";
}

/** Most are named after ONNX's operators. `QuickMax` and `QuickMin` pass on only a NaN in their first operand. */
export type Operation =
  | ("Add" | "Sub" | "Mul" | "Div" | "Mod" | "Fmod" | "Pow" | "Neg" | "Abs" | "Sqrt" | "Ceil" | "Floor" | "Round")
  | ("Min" | "Max" | "QuickMin" | "QuickMax" | "Where" | "Equal" | "Less" | "LessOrEqual" | "IsNaN")
  | ("And" | "Or" | "Xor" | "Not" | "ShiftLeft" | "ShiftRight" | "Cast" | "Whole" | "SortKey")
  | ("Exp" | "Log" | "Erf" | "Sigmoid" | "Sin" | "Cos" | "Tan" | "Asin" | "Acos" | "Atan")
  | ("Sinh" | "Cosh" | "Tanh" | "Asinh" | "Acosh" | "Atanh");

export const operations: Readonly<Record<Operation, OperationTraits>> = {
  Add: { cost: SINGLE },
  Sub: { cost: SINGLE },
  Mul: { cost: SINGLE },
  Neg: { cost: SINGLE },
  Abs: { cost: SINGLE },
  And: { cost: SINGLE },
  Or: { cost: SINGLE },
  Xor: { cost: SINGLE },
  Not: { cost: SINGLE },
  Cast: { cost: SINGLE },
  Whole: { cost: SINGLE },
  QuickMin: { cost: SINGLE, gives: "choice" },
  QuickMax: { cost: SINGLE, gives: "choice" },
  Where: { cost: SINGLE, gives: "choice" },
  Equal: { cost: SINGLE, gives: "truth" },
  Less: { cost: SINGLE, gives: "truth" },
  LessOrEqual: { cost: SINGLE, gives: "truth" },
  Div: { cost: SLOW },
  Sqrt: { cost: SLOW },
  Min: { cost: SLOW, gives: "choice" },
  Max: { cost: SLOW, gives: "choice" },
  IsNaN: { cost: LONG, gives: "truth" },
  Ceil: { cost: LONG },
  Floor: { cost: LONG },
  Round: { cost: LONG },
  Mod: { cost: LONG },
  Fmod: { cost: LONG },
  Pow: { cost: LONG },
  ShiftLeft: { cost: LONG },
  ShiftRight: { cost: LONG },
  SortKey: { cost: LONG },
  Exp: { cost: LONG },
  Log: { cost: LONG },
  Erf: { cost: LONG },
  Sigmoid: { cost: LONG },
  Sin: { cost: LONG },
  Cos: { cost: LONG },
  Tan: { cost: LONG },
  Asin: { cost: LONG },
  Acos: { cost: LONG },
  Atan: { cost: LONG },
  Sinh: { cost: LONG },
  Cosh: { cost: LONG },
  Tanh: { cost: LONG },
  Asinh: { cost: LONG },
  Acosh: { cost: LONG },
  Atanh: { cost: LONG },
};

/** The cost of folding a term into a reduction, or of checking an index. */
export const BOOKKEEPING_COST: number = SINGLE;
