// Finds an effect's problems without WebGPU.
import { MoteError } from "./problems.ts";
import { Bundle, type Source } from "./source.ts";
import { reader } from "./wasm/reader.ts";

/** Rejects as loading would, but for what only a GPU's compiler finds. */
export async function check(source: Source): Promise<void> {
  const [{ c, memory, engine }, bundle] = await Promise.all([reader(), Bundle.open(source)]);
  for (;;) {
    if (memory.scope(() => c.mote_check(engine, memory.write("MoteSource", bundle.describe(false))))) return;
    const { problems, wanted } = memory.read("MoteOutcome", c.mote_outcome(engine));
    if (wanted.length === 0) throw new MoteError(problems);
    await bundle.addAll(wanted);
  }
}
