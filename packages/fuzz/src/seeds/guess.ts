import type { Sketch } from "@sardonyx/conformance";
import { type DType, type GraphValue, qualifiedOp, SardonyxError } from "@sardonyx/core/kit";
import type { AttributeInput, AttributeType, Operator, Parameter } from "@sardonyx/core/tooling";

const GUESSES = 20;

/** Subgraphs and sequences have generators of their own. */
export function isGuessable({ signatures: [{ inputs, attributes }] }: Operator): boolean {
  return (
    inputs.every(({ dtypes }) => dtypes?.length !== 0) && [...attributes.values()].every(({ type }) => type !== "graph")
  );
}

function guessAttribute({ random }: Sketch, type: AttributeType): AttributeInput | undefined {
  if (type === "int") return random.int(0, 2);
  if (type === "float") return random.float(0, 2);
  if (type === "ints") return random.ints(random.int(1, 4), 0, 2);
  return type === "floats" ? random.floats(random.int(1, 2)) : undefined;
}

function guessNode(s: Sketch, operator: Operator): readonly GraphValue[] {
  const { random } = s;
  const signature = random.pick(operator.signatures);
  if (operator.domain === "") s.opset = signature.since;
  const size = random.int(1, 3);
  const chosen = new Map<string, DType>();
  const guessInput = ({ dtypes = ["float32"], typeParameter, optional }: Parameter): GraphValue | undefined => {
    if (optional && random.chance()) return undefined;
    const usual = dtypes.includes("float32") && random.chance(0.7);
    const dtype = chosen.get(typeParameter) ?? (usual || dtypes.length === 0 ? "float32" : random.pick(dtypes));
    if (typeParameter !== "") chosen.set(typeParameter, dtype);
    const dims = new Array<number>(random.int(0, 4)).fill(size);
    return random.chance() ? s.weight(dtype, dims, [0, 1]) : s.input(dtype, dims, [0, 1]);
  };
  const attributes = Array.from(signature.attributes)
    .filter(([, { required }]) => required || random.chance(0.4))
    .map(([name, { type }]) => [name, guessAttribute(s, type)]);
  const outputs = signature.outputs.filter(({ optional }, i) => i === 0 || !optional || random.chance()).length;
  const op = qualifiedOp({ op: operator.name, domain: operator.domain });
  return s.node(op, signature.inputs.map(guessInput), Object.fromEntries(attributes), outputs).outputs;
}

/** One node, in any version, on operands drawn blindly until its shape rule takes them. Gives nothing if it never does. */
export function guess(s: Sketch, operator: Operator): readonly GraphValue[] {
  for (let i = 0; i < GUESSES; i++) {
    try {
      return guessNode(s, operator);
    } catch (error) {
      if (!(error instanceof SardonyxError)) throw error;
      s.inputs.clear();
    }
  }
  return [];
}
