// Draws the first table of docs/performance.md: scripts/web node ../bench/peers/plot.ts
import fs from "node:fs";

const docs = new URL("../../docs/", import.meta.url);
const series = {
  copy: "#6b6a7c",
  mote: "#ffa640",
  textbook: "#5096f5",
  "three.js": "#5ad2a0",
  "Babylon.js": "#e16ed7",
};
const [width, left, right, top, barHeight, gap] = [860, 250, 60, 64, 14, 12];
const decades = [0.1, 1, 10, 100, 1000];

const table = /^\|[^]*?\|\n\n/m.exec(fs.readFileSync(new URL("performance.md", docs), "utf8"))?.[0] ?? "";
const [header = [], , ...rows] = table
  .trim()
  .split("\n")
  .map((line) => line.split("|").map((cell) => cell.replaceAll("*", "").trim()));

const xOf = (milliseconds: number) => left + ((width - left - right) * Math.log10(milliseconds / 0.1)) / 4;
const text = (x: number, y: number, content: string, attributes = "") =>
  `<text x="${x.toFixed(1)}" y="${y}" ${attributes}>${content}</text>`;

const bars: string[] = [];
let y = top;
for (const row of rows.filter((cells) => Number(cells[header.indexOf("copy")]) > 0.1)) {
  bars.push(text(left - 10, y + 11, row[header.indexOf("what")] ?? "", 'text-anchor="end"'));
  for (const [name, color] of Object.entries(series)) {
    const cell = row[header.indexOf(name)];
    if (!cell) continue;
    const end = xOf(Number(cell));
    bars.push(
      `<rect x="${left}" y="${y}" width="${(end - left).toFixed(1)}" height="${barHeight - 2}" fill="${color}"/>`,
    );
    bars.push(text(end + 5, y + 10, cell, 'font-size="11"'));
    y += barHeight;
  }
  y += gap;
}

const axis = decades.flatMap((value) => [
  `<path d="M${xOf(value)} ${top - 6}V${y}" stroke="#2a2a36"/>`,
  text(xOf(value), y + 16, `${value} ms`, 'text-anchor="middle" fill="#8c8b9c"'),
]);
const legend = Object.entries(series).map(([name, color], i) =>
  text(left + 110 * i, 44, `■ ${name}`, `fill="${color}"`),
);
const svg = [
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${y + 30}" font-family="sans-serif" font-size="13" fill="#e4e2e8">`,
  `<rect width="100%" height="100%" rx="8" fill="#14141a"/>`,
  text(left, 24, "A whole frame at 1920×1080, on a logarithmic scale", 'font-weight="bold"'),
  ...legend,
  ...axis,
  ...bars,
  "</svg>\n",
];
fs.writeFileSync(new URL("images/performance.svg", docs), svg.join("\n"));
