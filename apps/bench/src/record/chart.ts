// The README's chart. It is drawn from the recorded tables, so that the two cannot disagree.
import { firstTableOf, readBlock } from "./blocks.ts";

interface Bar {
  readonly group: string;
  readonly ratio: number;
  /** Such as "1 of 2", where the mean leaves some of the group's models out. */
  readonly coverage: string | undefined;
}

const PANELS = [
  { block: "latency", row: "jit-native vs node", title: "jit-native against onnxruntime-node", colour: "#c8553d" },
  { block: "latency", row: "jit vs web", title: "jit against onnxruntime-web, in Node", colour: "#3d85c8" },
  {
    block: "latency-chromium",
    row: "jit vs web",
    title: "jit against onnxruntime-web, in Chromium",
    colour: "#3d85c8",
  },
];

const WIDTH = 480;
const MARGIN = 14;
const LINE = 19;
const BARS_START = 156;
const LONGEST_BAR = 192;

/** It has a background of its own, as a page's theme need not be the system's. */
const STYLE = `
  svg { font: 13px system-ui, sans-serif; color: #1f2328 }
  .paper { fill: #fff }
  text { fill: currentColor }
  line { stroke: currentColor; stroke-dasharray: 2 2 }
  @media (prefers-color-scheme: dark) { svg { color: #f0f6fc } .paper { fill: #0d1117 } }
`;

function barsOf(block: string, label: string): Bar[] {
  const [header, ...rows] = firstTableOf(block);
  return (rows.find(([first]) => first === label) ?? []).flatMap((cell, column) => {
    const ratio = Number.parseFloat(cell);
    return Number.isNaN(ratio) ? [] : { group: header[column], ratio, coverage: /\d+ of \d+/.exec(cell)?.[0] };
  });
}

export function drawChart(page: string): string {
  const panels = PANELS.map((panel) => ({ ...panel, bars: barsOf(readBlock(page, panel.block) ?? "", panel.row) }));
  const most = Math.max(1, ...panels.flatMap(({ bars }) => bars.map(({ ratio }) => ratio)));
  const lengthOf = (ratio: number): number => Math.round((LONGEST_BAR * ratio) / most);
  let y = MARGIN + 12;
  const shapes = [`<text x="${MARGIN}" y="${y}">Times as fast, on one thread. The dotted line is equal speed.</text>`];
  for (const { title, colour, bars } of panels.filter(({ bars }) => bars.length > 0)) {
    y += LINE + 10;
    shapes.push(`<text x="${MARGIN}" y="${y}" font-weight="bold">${title}</text>`);
    const top = y + 5;
    for (const { group, ratio, coverage } of bars) {
      y += LINE;
      const figure = `${ratio.toFixed(2)}×${coverage === undefined ? "" : ` (${coverage})`}`;
      shapes.push(
        `<text x="${BARS_START - 8}" y="${y}" text-anchor="end">${group}</text>`,
        `<rect x="${BARS_START}" y="${y - 11}" width="${lengthOf(ratio)}" height="13" fill="${colour}"/>`,
        `<text x="${BARS_START + lengthOf(Math.max(ratio, 1)) + 6}" y="${y}">${figure}</text>`,
      );
    }
    const equal = BARS_START + lengthOf(1);
    shapes.push(`<line x1="${equal}" y1="${top}" x2="${equal}" y2="${y + 5}"/>`);
  }
  const height = y + MARGIN;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}">`,
    "<title>How many times as fast as onnxruntime Sardonyx is, by group of models</title>",
    `<style>${STYLE}</style>`,
    `<rect class="paper" width="${WIDTH}" height="${height}" rx="6"/>`,
    ...shapes,
    "</svg>\n",
  ].join("\n");
}
