// Sums a frame's green channel, to verify that an engine really drew the workload that it was timed on.
import type { Workload } from "./arguments.ts";
import { fail } from "./exit.ts";
import { green, view } from "./scene.ts";

const channels = 4;
const greenChannel = 1;

export function expectedEnergy({ width, count }: Workload): number {
  // A sprite's alpha is (1 - d²)² at d radii from its centre, which averages a third over its disc.
  const pixelsCovered = width === 0 ? 1 : (Math.PI * (width / 2) ** 2) / 3;
  return green * count * pixelsCovered;
}

function decodeHalf(bits: number): number {
  const sign = bits >> 15 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  if (exponent === 31) return NaN;
  return sign * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

export async function measuredEnergy(device: GPUDevice, texture: GPUTexture): Promise<number> {
  const { format, width, height, sampleCount } = texture;
  if (format !== "rgba16float" || width !== view.width || height !== view.height || sampleCount !== 1) {
    fail(`the engine drew to the wrong target: ${width}×${height} ${format}, ${sampleCount} samples a pixel`);
  }
  const bytesPerRow = width * channels * Uint16Array.BYTES_PER_ELEMENT;
  const buffer = device.createBuffer({
    size: bytesPerRow * height,
    usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
  });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, view);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const halves = new Uint16Array(buffer.getMappedRange());
  const energy = halves.reduce(
    (sum, bits, index) => (index % channels === greenChannel ? sum + decodeHalf(bits) : sum),
    0,
  );
  buffer.destroy();
  return energy;
}
