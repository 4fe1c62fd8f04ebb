import { useEffect, useRef, useState } from "react";
import type { Source } from "../index.ts";
import { PlayerController, type PlayerStatus } from "./controller.ts";
import type { MoteOptions } from "./options.ts";

export interface UseMoteResult extends PlayerStatus {
  /** Give this to a `<canvas>`. */
  ref: (canvas: HTMLCanvasElement | null) => void;
}

/** Plays an effect on a canvas of your own, for as long as that is mounted. */
export function useMote<Params = unknown>(source: Source<Params>, options: MoteOptions<Params> = {}): UseMoteResult {
  const [canvas, ref] = useState<HTMLCanvasElement | null>(null);
  const [status, setStatus] = useState<PlayerStatus>({ player: null, error: null });
  const controller = useRef<PlayerController | null>(null);

  useEffect(() => {
    if (!canvas) return undefined;
    controller.current = new PlayerController(canvas, setStatus);
    return () => {
      controller.current?.dispose();
      controller.current = null;
      // The error stays, or a canvas that was removed because of it would come back and fail again.
      setStatus(({ error }) => ({ player: null, error }));
    };
  }, [canvas]);

  useEffect(() => controller.current?.update({ ...(options as MoteOptions), source }));

  return { ref, ...status };
}
