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
  let seek: { target: number; began: number } | undefined;

  const show = () => {
    seeking.hidden = !seek || performance.now() - seek.began < longSeekMilliseconds;
    if (seek) byId("seek-progress", HTMLProgressElement).value = player.time / (seek.target || 1);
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
  time.onchange = async () => {
    const started = (seek = { target: time.valueAsNumber, began: performance.now() });
    byId("seek-label", HTMLElement).textContent = `Going to ${started.target} s`;
    time.blur();
    await player.seek(started.target).catch(notifyFailure);
    if (seek === started) seek = undefined;
  };
  adaptive.onchange = () => player.configure({ adaptive: adaptive.checked });
}
