// Renders a project to a picture or a video.
import { FrameRenderer, type RenderOptions } from "./frame-renderer.ts";

export interface CaptureOptions extends RenderOptions {
  /** The time of the picture, or of the video's first frame. */
  start: number;
  /** Undefined for a picture. */
  video: { duration: number; frameRate: number } | undefined;
  onProgress: (label: string, fraction: number) => void;
}

const progressMilliseconds = 100;

/** A PNG, an MP4 or a WebM, as its type says. */
export function capture(options: CaptureOptions): Promise<Blob> {
  const { start, video, onProgress } = options;
  return FrameRenderer.use(options, async (renderer) => {
    const report = () => onProgress(`Simulating up to ${start} s`, renderer.time / (start || 1));
    const drawFirst = async () => {
      const timer = setInterval(report, progressMilliseconds);
      await renderer.draw(start).finally(() => clearInterval(timer));
    };
    if (!video) {
      await drawFirst();
      return renderer.canvas.convertToBlob();
    }
    const { duration, frameRate } = video;
    const frameCount = Math.max(Math.round(duration * frameRate), 1);
    const { encodeVideo } = await import("./video-encoder.ts");
    return encodeVideo(options, frameRate, frameCount, async (frame) => {
      await (frame === 0 ? drawFirst() : renderer.draw(start + frame / frameRate));
      onProgress(`Frame ${frame + 1} of ${frameCount}`, (frame + 1) / frameCount);
      return renderer.readFrame();
    });
  });
}
