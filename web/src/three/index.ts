export { Particles, type ParticleParams, type ParticlesOptions } from "./particles.ts";
