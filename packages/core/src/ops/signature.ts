import type { Attribute, AttributeType } from "../graph/index.ts";
import { allDTypes, type DType } from "../tensor/index.ts";
import { dtypeSets } from "./signatures.generated.ts";

/** A type, with `!` when the attribute is required, then its default. */
type AttributeRow = readonly [type: `${AttributeType}${"" | "!"}`, fallback?: unknown];
/** Parameters read `name:type`, with `?` (optional), `*` (any number) or `+` (at least one) after the name. */
type FormRow = readonly [since: number, inputs: string, outputs: string, attributes: Record<string, AttributeRow>];
export type SignatureRow = readonly [
  versions: readonly number[],
  dtypeSetByTypeParameter: Readonly<Record<string, number>>,
  forms: readonly FormRow[],
];

export interface Parameter {
  readonly name: string;
  readonly optional: boolean;
  readonly variadic: boolean;
  /** Parameters with the same type parameter must have the same dtype. It is empty when there is no such tie. */
  readonly typeParameter: string;
  /** The dtypes that a tensor may have here, in any version. `undefined` allows all. */
  readonly dtypes: readonly DType[] | undefined;
  /** Whether a sequence, a map or an optional may stand here. */
  readonly allowsNonTensors: boolean;
}

export interface AttributeSignature {
  readonly type: AttributeType;
  readonly required: boolean;
}

/** An operator's inputs, outputs and attributes, from the opset `since` until its next form. */
export interface Signature {
  readonly since: number;
  readonly inputs: readonly Parameter[];
  readonly outputs: readonly Parameter[];
  readonly attributes: ReadonlyMap<string, AttributeSignature>;
  readonly defaults: ReadonlyMap<string, Attribute>;
}

function parseParameters(text: string, dtypeSetByTypeParameter: SignatureRow[1]): Parameter[] {
  if (text === "") return [];
  return text.split(" ").map((entry) => {
    const [marked, type] = entry.split(":");
    const isParameter = Object.hasOwn(dtypeSetByTypeParameter, type);
    const allowed = isParameter ? dtypeSets[dtypeSetByTypeParameter[type]].split(" ") : [type];
    const dtypes = allDTypes.filter((dtype) => allowed.includes(dtype));
    const unconstrained = !isParameter && dtypes.length === 0;
    return {
      name: marked.replace(/\W+$/, ""),
      optional: /[?*]$/.test(marked),
      variadic: /[*+]$/.test(marked),
      typeParameter: isParameter ? type : "",
      dtypes: unconstrained ? undefined : dtypes,
      allowsNonTensors: unconstrained || allowed.includes("other"),
    };
  });
}

export function parseSignatures([, dtypeSetByTypeParameter, forms]: SignatureRow): Signature[] {
  return forms.map(([since, inputs, outputs, attributeRows]) => {
    const attributes = new Map<string, AttributeSignature>();
    const defaults = new Map<string, Attribute>();
    for (const [name, [marked, fallback]] of Object.entries(attributeRows)) {
      const type = marked.replace("!", "") as AttributeType;
      attributes.set(name, { type, required: marked.endsWith("!") });
      const value = type === "float" ? Math.fround(fallback as number) : fallback;
      if (fallback !== undefined) defaults.set(name, { type, value } as Attribute);
    }
    return {
      since,
      inputs: parseParameters(inputs, dtypeSetByTypeParameter),
      outputs: parseParameters(outputs, dtypeSetByTypeParameter),
      attributes,
      defaults,
    };
  });
}

/** The parameter that takes the input or output at `index`. */
export function parameterAt(parameters: readonly Parameter[], index: number): Parameter | undefined {
  const last = parameters.at(-1);
  return parameters[index] ?? (last?.variadic ? last : undefined);
}
