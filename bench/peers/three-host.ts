// `node three-host.ts [--shots DIR] [-- CHROMIUM_FLAGS]`
// Times `Particles` in a three.js scene, in Chromium with no limit on the frame rate.
import fs from "node:fs";
import { parseArgs } from "node:util";
import { withPages } from "./chromium.ts";
import type { Case, measure as measureInPage } from "./three-host-page.ts";

// The page has it.
declare const measure: typeof measureInPage;

const { values, positionals: flags } = parseArgs({ allowPositionals: true, options: { shots: { type: "string" } } });
const unlimited = flags.length > 0 ? ["--disable-frame-rate-limit", "--disable-gpu-vsync"] : [];
const cases: Partial<Case>[] = [
  { effect: "" },
  { effect: "portal" },
  { effect: "embers" },
  { effect: "fire", antialias: false },
  { effect: "fire" },
  { effect: "fire", glass: true },
  { effect: "fire", copies: 25 },
];

await withPages("three-host-page.ts", [...flags, ...unlimited], async (open) => {
  for (const [index, given] of cases.entries()) {
    const page = await open({ width: 1920, height: 1080 });
    const whole = { effect: "", copies: 1, antialias: true, glass: false, ...given };
    const { picture, ...times } = await page.evaluate((each) => measure(each), whole);
    console.log(JSON.stringify({ ...whole, ...times }));
    if (values.shots) fs.writeFileSync(`${values.shots}/three-${index}.png`, picture.replace(/.*,/, ""), "base64");
    await page.close();
  }
});
