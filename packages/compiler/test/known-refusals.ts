/** What the generators can make and the compiler says that it cannot run, by kind. Any other refusal is a fault. */
const KNOWN_REFUSALS = [
  [/./, /no kernel for (SVM|TreeEnsembleRegressor|Tokenizer|MurmurHash3)/],
  [/Nested/, /no kernel for \w*Sequence|cannot hold seq|needs one rank/],
];

export function isKnownRefusal({ name, status, detail }) {
  return status === "refused" && KNOWN_REFUSALS.some(([kind, reason]) => kind.test(name) && reason.test(detail));
}
