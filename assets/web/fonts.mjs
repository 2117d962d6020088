// Copies Noto from npm into the site that is its argument, and writes the stylesheet that names the files.
// A browser fetches a file only when a character in its range is shown.

import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Each script's package, its family, and the blocks that it serves. `src/web/exports/fonts.rs` knows these names. */
const SCRIPTS = {
  arabic: ["arabic", "Noto Sans Arabic", "U+600-6FF,U+750-77F,U+870-8FF,U+FB50-FDFF,U+FE70-FEFC"],
  hebrew: ["hebrew", "Noto Sans Hebrew", "U+590-5FF,U+FB1D-FB4F"],
  japanese: ["jp", "Noto Sans JP", "U+3000-30FF,U+31F0-31FF,U+3400-9FFF,U+F900-FAFF,U+FF00-FF9F"],
  korean: ["kr", "Noto Sans KR", "U+3130-318F,U+AC00-D7A3"],
};
const WEIGHTS = [400, 700];

const site = process.argv[2] ?? "";
const read = (/** @type {string} */ path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));

/**
 * The whole of a Japanese or Korean font is about a megabyte, so the alphabets' own names and the kana come from the
 * small slices that the packages have too.
 */
const COMMON = [
  ...read("../../poses/index.json").flatMap((/** @type {{own_name: string}} */ { own_name }) => pointsOf(own_name)),
  ...Array.from({ length: 0x56 }, (_, at) => [0x3041 + at, 0x30a1 + at]).flat(),
  ...pointsOf("ー、。・\u3099\u309a"),
];

/** @param {string} text */
function pointsOf(text) {
  return [...text].map((character) => character.codePointAt(0) ?? 0);
}

/**
 * @param {number[]} points
 * @param {string} ranges As CSS writes them.
 */
function among(points, ranges) {
  const spans = ranges.split(",").map((range) => range.slice(2).split("-"));
  const holds = (/** @type {number} */ point) =>
    spans.some(([first = "", last = first]) => Number(`0x${first}`) <= point && point <= Number(`0x${last}`));
  return [...new Set(points.filter(holds))].sort((a, b) => a - b);
}

/** @param {number[]} points In order. */
function asRanges(points) {
  const [firsts, lasts] = [-1, 1].map((side) => points.filter((point) => !points.includes(point + side)));
  return firsts?.map((first, at) => `U+${first.toString(16)}-${lasts?.[at]?.toString(16)}`).join(",");
}

let sheet = "/* Written by the site's build. Where two faces have a character, the later is used. */\n";
for (const [script, [id, family, blocks = ""]] of Object.entries(SCRIPTS)) {
  const folder = `node_modules/@fontsource/noto-sans-${id}`;
  const slices = Object.entries(read(`${folder}/unicode.json`))
    .filter(([name]) => name.startsWith("["))
    .map(([name, ranges]) => [name.slice(1, -1), asRanges(among(among(COMMON, blocks), ranges))]);
  for (const [part, ranges] of [[script, blocks], ...slices.filter(([, ranges]) => ranges)]) {
    for (const weight of WEIGHTS) {
      const place = `fonts/${part === script ? script : `${script}-${part}`}-${weight}`;
      const file = new URL(`${folder}/files/noto-sans-${id}-${part}-${weight}-normal.woff2`, import.meta.url);
      mkdirSync(join(site, place), { recursive: true });
      copyFileSync(file, join(site, place, "font.woff2"));
      sheet += `@font-face { font-family: "${family}"; font-weight: ${weight}; font-display: swap; `;
      sheet += `src: url(../${place}/font.woff2); unicode-range: ${ranges}; }\n`;
    }
  }
}
writeFileSync(join(site, "styles/fonts.css"), sheet);
