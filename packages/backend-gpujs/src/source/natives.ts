/** A function that kernels may call, where gpu.js has none or one that is inexact. Booleans are the floats 0 and 1. */
export interface Native {
  readonly parameters: Readonly<Record<string, keyof typeof GLSL_TYPES>>;
  readonly result: "Number" | "Integer" | "Array(4)";
  readonly glsl: string;
  readonly javascript: string;
}

const GLSL_TYPES = {
  Number: "float",
  Integer: "int",
  "Array(4)": "vec4",
  // gpu.js passes a texture as three arguments.
  "ArrayTexture(4)": "sampler2D sampler, ivec2 size, ivec3",
} as const;

const X = { x: "Number" } as const;
const PAIR = { a: "Number", b: "Number" } as const;
const READ = { texels: "ArrayTexture(4)", at: "Integer", shift: "Integer" } as const;

// Drivers may optimise isnan() away.
const isNan = (x: string): string => `(floatBitsToUint(${x}) & 0x7fffffffu) > 0x7f800000u`;
const INFINITY = "uintBitsToFloat(0x7f800000u)";
const NAN = "uintBitsToFloat(0x7fc00000u)";
const texelAt = (at: string): string => `texelFetch(sampler, ivec2((${at}) & ((1 << shift) - 1), (${at}) >> shift), 0)`;
const ROUND_EVEN = "(y) => (Math.abs(y % 1) === 0.5 ? 2 * Math.round(y / 2) : Math.round(y))";

function native(parameters: Native["parameters"], glsl: string, javascript: string = glsl): Native {
  return { parameters, result: "Number", glsl, javascript };
}

const test = (condition: string): Native => native(PAIR, `return ${condition} ? 1.0 : 0.0;`);
const extreme = (comparison: string): Native =>
  native(PAIR, `return a ${comparison} b || ${isNan("a")} ? a : b;`, `return a ${comparison} b || a !== a ? a : b;`);

/** Lanes past the end of an axis, and positions in padding, read outside a texture. What they get is never used. */
const natives: Readonly<Record<string, Native>> = {
  fetchTexel: { ...native(READ, `return ${texelAt("at")};`, "return texels[at] ?? texels[0];"), result: "Array(4)" },
  fetchElement: native(
    READ,
    `vec4 v = ${texelAt("at >> 2")}; vec2 pair = (at & 2) == 0 ? v.xy : v.zw; return (at & 1) == 0 ? pair.x : pair.y;`,
    "return (texels[at >> 2] ?? texels[0])[at & 3];",
  ),
  toIndex: { ...native(X, "return int(x);", "return x;"), result: "Integer" },
  fromIndex: native({ at: "Integer" }, "return float(at);", "return at;"),
  quotient: native({ a: "Integer", b: "Integer" }, "return float(uint(a) / uint(b));", "return Math.floor(a / b);"),
  isWithin: native({ at: "Integer", size: "Integer" }, "return at >= 0 && at < size ? 1.0 : 0.0;"),
  choose: native({ flag: "Number", ...PAIR }, "return flag != 0.0 ? a : b;"),
  isEqual: test("a == b"),
  isLess: test("a < b"),
  isAtMost: test("a <= b"),
  isNotNumber: native(X, `return ${isNan("x")} ? 1.0 : 0.0;`, "return x !== x ? 1 : 0;"),
  greatest: extreme(">"),
  least: extreme("<"),
  infinity: native({}, `return ${INFINITY};`, "return Infinity;"),
  notNumber: native({}, `return ${NAN};`, "return NaN;"),
  nearestEven: native(X, "return roundEven(x);", `return (${ROUND_EVEN})(Math.fround(x));`),
  squareRoot: native(X, `return x < 0.0 ? ${NAN} : sqrt(x);`, "return Math.sqrt(x);"),
  exponential: native(X, `return ${isNan("x")} ? x : exp(x);`, "return Math.exp(x);"),
  logarithm: native(
    X,
    `return x == 0.0 ? -${INFINITY} : x < 0.0 || ${isNan("x")} ? ${NAN} : x == ${INFINITY} ? x : log(x);`,
    "return Math.log(x);",
  ),
  // GLSL leaves pow() undefined for a base that is not positive.
  power: native(
    PAIR,
    `if (b == 0.0 || a == 1.0) return 1.0;
     if (${isNan("a")} || ${isNan("b")}) return ${NAN};
     float size = abs(a);
     float y = size == 1.0 ? 1.0 : size == 0.0 || size == ${INFINITY} ? ((size == 0.0) == (b > 0.0) ? 0.0 : ${INFINITY}) : pow(size, b);
     if (floatBitsToInt(a) >= 0) return y;
     if (floor(b) != b) return size == 0.0 || size == ${INFINITY} ? y : ${NAN};
     return floor(b * 0.5) * 2.0 == b ? y : -y;`,
    "return a === 1 ? 1 : a ** b;",
  ),
  // Rounds to a float with `bits` bits of fraction, whose normal numbers have at least the exponent `lowest`.
  narrowed: native(
    { ...X, bits: "Integer", lowest: "Integer", largest: "Number" },
    `int unit = max(((floatBitsToInt(x) >> 23) & 255) - 127, lowest) - bits;
     float y = roundEven(x * intBitsToFloat((127 - unit) << 23)) * intBitsToFloat((127 + unit) << 23);
     return abs(y) > largest ? (y > 0.0 ? ${INFINITY} : -${INFINITY}) : y;`,
    `const unit = 2 ** (Math.min(Math.max(Math.floor(Math.log2(Math.abs(x))), lowest), 128) - bits);
     const y = (${ROUND_EVEN})(Math.fround(x) / unit) * unit;
     return Math.abs(y) > largest ? y * Infinity : y;`,
  ),
};

/** What `GPU.addNativeFunction` takes. */
export interface NativeDefinition {
  readonly name: string;
  readonly source: string;
  readonly argumentTypes: Native["parameters"];
  readonly returnType: Native["result"];
}

export function nativeDefinitions(language: "glsl" | "javascript"): NativeDefinition[] {
  return Object.entries(natives).map(([name, definition]) => {
    const { parameters, result } = definition;
    const typed = Object.entries(parameters).map(([parameter, type]) => `${GLSL_TYPES[type]} ${parameter}`);
    const head =
      language === "glsl" ? `${GLSL_TYPES[result]} ${name}(${typed})` : `function ${name}(${Object.keys(parameters)})`;
    return { name, source: `${head} { ${definition[language]} }`, argumentTypes: parameters, returnType: result };
  });
}
