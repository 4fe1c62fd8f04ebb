// The playback controls: restart, play and pause, the time, and adaptive quality.
import type { Player } from "../src/index.ts";
import { byId } from "./dom.ts";
import { notifyFailure } from "./notice.ts";

const clockMilliseconds = 100;
const longSeekMilliseconds = 300;

export function connectTransport(player: Player): void {
  const play = byId("play", HTMLButtonElement);
  const time = byId("time", HTMLInputElement);
  const adaptive = byId("adaptive", HTMLInputElement);
  const seeking = byId("seeking", HTMLElement);
  let lastAtRest = 0;
  let isAdaptive = true;

  const show = () => {
    // A paused frame has no frame rate to hold.
    if (isAdaptive !== (isAdaptive = adaptive.checked && !player.paused)) player.configure({ adaptive: isAdaptive });
    const target = player.seekTarget;
    if (target === undefined) lastAtRest = performance.now();
    seeking.hidden = performance.now() - lastAtRest < longSeekMilliseconds;
    if (target !== undefined) {
      byId("seek-label", HTMLElement).textContent = `Going to ${Number(target.toFixed(2))} s`;
      byId("seek-progress", HTMLProgressElement).value = player.time / (target || 1);
    }
    play.ariaLabel = play.title = player.paused ? "Play" : "Pause";
    if (document.activeElement !== time) time.value = player.time.toFixed(2);
  };
  setInterval(show, clockMilliseconds);

  play.onclick = () => {
    if (player.paused) player.play();
    else player.pause();
    show();
  };
  // A restart also ends a seek.
  for (const id of ["restart", "cancel-seek"]) byId(id, HTMLButtonElement).onclick = () => player.restart();
  time.onchange = () => {
    player.seek(time.valueAsNumber).catch(notifyFailure);
    time.blur();
  };
  adaptive.onchange = show;

  const aspect = byId("aspect", HTMLSelectElement);
  aspect.onchange = () => {
    const canvas = byId("canvas", HTMLCanvasElement);
    canvas.style.setProperty("--aspect", aspect.value);
    canvas.classList.toggle("framed", aspect.value !== "");
  };
}
