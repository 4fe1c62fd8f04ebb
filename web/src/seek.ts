// Drives a seek of the library's player, which says what to submit and when to wait.
import { MoteError } from "./problems.ts";
import { measureEmptyWait } from "./queue.ts";
import type { Structs } from "../generated/layouts.ts";
import type { Runtime } from "./wasm/runtime.ts";
import { nameOf, type Given } from "./wasm/structs.ts";

const latestTime = 1e6;
// Recording blocks the page, so a batch ends early if that alone takes this long.
const maxRecordingMilliseconds = 30;

/** @internal */
export function checkTime(time: number): void {
  if (!(time >= 0 && time <= latestTime)) throw new MoteError(`a time must be from 0 to ${latestTime} seconds`);
}

/** @internal Until the seek is done, or `isWanted` turns false. */
export async function runSeek(runtime: Runtime, player: number, frame: Given<Structs["MotePlayerFrame"]>, isWanted: () => boolean): Promise<void> {
  const { queue } = runtime.device;
  const submit = () =>
    runtime.submitInTurn((encoder) => {
      if (!isWanted()) return "done";
      const status = runtime.call((c, _, memory) =>
        c.mote_player_continue_seek(player, runtime.lendEncoder(encoder), memory.write("MotePlayerFrame", frame)),
      );
      return nameOf("MoteSeekStatus", status);
    });
  let status = await submit();
  if (status === "done") return;
  const emptyWait = await measureEmptyWait(queue);
  await runtime.gpu.compiler.settled();
  while (status !== "done") {
    const began = performance.now();
    do status = await submit();
    while (status === "more" && performance.now() - began < maxRecordingMilliseconds);
    await queue.onSubmittedWorkDone();
    const milliseconds = performance.now() - began - emptyWait;
    await runtime.gpu.compiler.settled();
    if (isWanted()) runtime.try((c) => c.mote_player_end_seek_batch(player, milliseconds));
  }
}
