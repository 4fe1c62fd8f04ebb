// Where an emitter's particles are born, and in what colour, on a host's own device.
import assert from "node:assert/strict";
import { open } from "./browser.js";

/** It draws nothing, which saves compiling shaders. The spawn module is on line 2. */
export const spawning = (module, keys = "") => `[[emitter]]
spawn = [{ ${module} }]
lifetime = inf
attributes = { tint = "shape.color" }
draw = []
${keys}`;

export const burst = (count) => `bursts = [{ count = ${count} }]`;

export async function openEngine(page) {
  await open(page);
  await page.evaluate(async () => {
    globalThis.device = await (await navigator.gpu.requestAdapter()).requestDevice();
    globalThis.engine = await mote.Engine.create({ device });
    globalThis.step = () => {
      const encoder = device.createCommandEncoder();
      engine.update(encoder, 0.05);
      device.queue.submit([encoder.finish()]);
      engine.submitted();
    };
    // A row is x, y, z, and then linear red, green and blue.
    globalThis.rowsOf = async (instance) => {
      const { columns, ids, values } = await instance.particles();
      const picked = [0, 1, 2, 8, 9, 10];
      return [...ids].map((_, row) => picked.map((column) => values[row * columns.length + column]));
    };
  });
}

/** Its files are fetched from the test's folder. */
export const births = (page, text) =>
  page.evaluate(async (text) => {
    const instance = (await engine.load({ text })).spawn();
    step();
    return rowsOf(instance).finally(() => instance.dispose());
  }, text);

export function assertNear(seen, expected, tolerance = 0.01) {
  const [actual, wanted] = [seen.flat(), expected.flat()];
  const isNear = actual.length === wanted.length && actual.every((x, i) => Math.abs(x - wanted[i]) <= tolerance);
  assert.ok(isNear, `${JSON.stringify(seen)} is not within ${tolerance} of ${JSON.stringify(expected)}`);
}

/** The least and the greatest value in each of these columns. */
export const ranges = (rows, ...columns) =>
  columns.map((column) => [Math.min, Math.max].map((pick) => pick(...rows.map((row) => row[column]))));
