// The playback controls: restart, play and pause, the time, and adaptive quality.
import type { Player } from "../src/index.ts";
import { byId } from "./dom.ts";
import { notifyFailure } from "./notice.ts";

const clockMilliseconds = 100;

export function connectTransport(player: Player): void {
  const play = byId("play", HTMLButtonElement);
  const time = byId("time", HTMLInputElement);
  const adaptive = byId("adaptive", HTMLInputElement);

  const show = () => {
    play.ariaLabel = play.title = player.paused ? "Play" : "Pause";
    if (document.activeElement !== time) time.value = player.time.toFixed(2);
  };
  setInterval(show, clockMilliseconds);

  play.onclick = () => {
    if (player.paused) player.play();
    else player.pause();
    show();
  };
  byId("restart", HTMLButtonElement).onclick = () => player.restart();
  time.onchange = () => {
    player.seek(time.valueAsNumber).catch(notifyFailure);
    time.blur();
  };
  adaptive.onchange = () => player.configure({ adaptive: adaptive.checked });
}
