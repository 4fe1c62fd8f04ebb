// The scene for every engine: particles spread over the view under gravity, blended additively. Lengths are in clip
// space, where the view runs from -1 to 1, unless they are marked as pixels.

/** In pixels. */
export const view = { width: 1920, height: 1080 };
export const stepSeconds = 1 / 60;
export const gravity = -0.1;

// Green is the same at every speed, so that a frame's total green energy can be predicted.
export const green = 0.3;
export const slowColour = [0.1, green, 1] as const;
export const fastColour = [1, green, 0.1] as const;
export const fastSpeed = 0.4;

const maxInitialSpeed = 0.2;

export interface Particle {
  x: number;
  y: number;
  velocityX: number;
  velocityY: number;
  life: number;
}

export function spriteScale(pixels: number): [x: number, y: number] {
  return [(2 * pixels) / view.width, (2 * pixels) / view.height];
}

/** Mulberry32. */
export function seededRandom(seed: number): () => number {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

const random = seededRandom(1);

/** The next particle of a deterministic sequence. */
export function nextParticle(): Particle {
  const x = random() * 2 - 1;
  const y = random() * 2 - 1;
  const angle = random() * 2 * Math.PI;
  const speed = random() * maxInitialSpeed;
  return { x, y, velocityX: speed * Math.cos(angle), velocityY: speed * Math.sin(angle), life: 10 + 10 * random() };
}
