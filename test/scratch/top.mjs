import fs from "fs";

const self = new Map(),
  tot = new Map();
const files = fs.readdirSync("prof");
for (const f of files) {
  const p = JSON.parse(fs.readFileSync("prof/" + f));
  const by = new Map(p.nodes.map((n) => [n.id, n]));
  for (const n of p.nodes) for (const c of n.children ?? []) by.get(c).parent = n;
  p.samples.forEach((id, i) => {
    const d = p.timeDeltas[i] / 1000 / files.length;
    let n = by.get(id);
    const k = (n) =>
      n.callFrame.functionName + " " + n.callFrame.url.split("/").pop().slice(0, 12) + ":" + n.callFrame.lineNumber;
    self.set(k(n), (self.get(k(n)) ?? 0) + d);
    const seen = new Set();
    for (; n; n = n.parent)
      if (!seen.has(k(n))) {
        seen.add(k(n));
        tot.set(k(n), (tot.get(k(n)) ?? 0) + d);
      }
  });
}
for (const [m, c] of [
  [self, 22],
  [tot, 60],
])
  console.log(
    [...m]
      .sort((a, b) => b[1] - a[1])
      .slice(0, c)
      .map(([k, v]) => v.toFixed(1) + " " + k)
      .join("\n"),
    "\n",
  );
