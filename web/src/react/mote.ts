import { createElement, forwardRef, useImperativeHandle } from "react";
import type { CSSProperties, HTMLAttributes, ReactNode, Ref, RefAttributes } from "react";
import type { Player, Source } from "../index.ts";
import type { MoteOptions } from "./options.ts";
import { useMote } from "./use-mote.ts";

/** Other props, such as `className` and `style`, go to the `<div>` around the canvas. */
export interface MoteProps<Params = unknown>
  extends MoteOptions<Params>, Omit<HTMLAttributes<HTMLDivElement>, keyof MoteOptions> {
  src: Source<Params>;
  /** Shown in place of the canvas if the effect cannot play. */
  children?: ReactNode;
}

// The <div> has no inline style, which would override a class. If it has no height, the canvas's ratio gives it one.
const canvasStyle: CSSProperties = {
  display: "block",
  width: "100%",
  height: "100%",
  aspectRatio: "16 / 9",
  // Otherwise its size in pixels, which follows the layout, would feed back into that of a flex or grid item.
  contain: "size",
  containIntrinsicWidth: "100vw",
  borderRadius: "inherit",
  touchAction: "pan-y pinch-zoom",
};

/** Plays an effect. Its `ref` is the `Player`, once the effect has loaded. */
export const Mote = forwardRef(function Mote(props: MoteProps, playerRef: Ref<Player | null>) {
  const { src, params, paused, transparent, adaptive, seed, time, onLoad, onError, children, ...attributes } = props;
  const { ref, player, error } = useMote(src, { params, paused, transparent, adaptive, seed, time, onLoad, onError });
  useImperativeHandle<Player | null, Player | null>(playerRef, () => player, [player]);
  // The canvas stays mounted, for the next `src`.
  const canvas = createElement("canvas", { ref, style: error ? { display: "none" } : canvasStyle });
  return createElement("div", attributes, canvas, error && children);
}) as <Params = unknown>(props: MoteProps<Params> & RefAttributes<Player>) => ReactNode;
