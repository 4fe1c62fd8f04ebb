// A chunk of its own, since the muxer is large.
import {
  BufferTarget,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from "mediabunny";

// Small moving particles need far more bits than the presets, which are for camera footage, give them.
const bitsPerPixel = 0.4;
const maxBitsPerSecond = 100e6;

/** MP4 if the browser can encode H.264, and else WebM. */
export async function encodeVideo(
  { width, height }: { width: number; height: number },
  frameRate: number,
  frameCount: number,
  draw: (frame: number) => Promise<VideoFrame>,
): Promise<Blob> {
  const bitrate = Math.ceil(Math.min(Math.max(bitsPerPixel * width * height * frameRate, 1e6), maxBitsPerSecond));
  const quality = new Quality({ bitrate });
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], { width, height, quality });
  if (!codec) throw new Error(`This browser cannot encode a video of ${width} × ${height}.`);

  const format = codec === "avc" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new VideoSampleSource({ codec, quality });
  output.addVideoTrack(source, { frameRate });
  try {
    await output.start();
    for (let frame = 0; frame < frameCount; frame++) {
      const sample = new VideoSample(await draw(frame), { timestamp: frame / frameRate, duration: 1 / frameRate });
      await source.add(sample).finally(() => sample.close());
    }
  } catch (error) {
    await output.cancel();
    throw error;
  }
  await output.finalize();
  return new Blob([output.target.buffer ?? ""], { type: format.mimeType });
}
