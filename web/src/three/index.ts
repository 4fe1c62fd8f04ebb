export { Particles, type BurstPlace, type ParticleParams, type ParticlesOptions } from "./particles.ts";
