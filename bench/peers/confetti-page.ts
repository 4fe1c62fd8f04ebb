// The page of confetti.ts. Each library throws pieces about 10 pixels across, which then stay in view and alive.
import { confetti as tsParticles } from "@tsparticles/confetti";
import canvasConfetti from "canvas-confetti";
import { confetti as mote } from "mote-particles/presets";

const colors = ["#ff3d71", "#ffb800", "#14cc8f", "#22a7ff", "#8f5cff"];
const forPeers = { colors, spread: 360, gravity: 0, ticks: 1e6 };

function throwCanvasConfetti(fire: (options: canvasConfetti.Options) => unknown, particleCount: number): void {
  fire({ ...forPeers, particleCount, startVelocity: 20 });
}

function createCanvas(): HTMLCanvasElement {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%";
  return canvas;
}

export const libraries = {
  async mote(count: number) {
    if (!(await mote.preload())) throw new Error("there is no WebGPU");
    void mote({ count, colors, y: innerHeight / 2, spread: 360, gravity: 0, power: 0.5, size: 0.75, duration: 600 });
  },
  "canvas-confetti": (count: number) =>
    throwCanvasConfetti(canvasConfetti.create(createCanvas(), { resize: true, useWorker: false }), count),
  "canvas-confetti-worker": (count: number) => throwCanvasConfetti(canvasConfetti, count),
  async tsparticles(count: number) {
    const container = await tsParticles({ ...forPeers, count, startVelocity: 20 });
    if (!container) throw new Error("tsParticles did not start");
    while (container.particles.count === 0) await new Promise(requestAnimationFrame);
    // Its wobble would carry the pieces out of view, where it destroys them. At no speed, it is still computed.
    for (const piece of container.particles.filter(() => true))
      (piece as unknown as { wobble: { moveSpeed: number } }).wobble.moveSpeed = 0;
    Object.assign(globalThis, { countAlive: () => container.particles.count });
  },
};

Object.assign(globalThis, { libraries });
