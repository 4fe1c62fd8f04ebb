import type { LoadOptions, ParamValues, Player } from "../index.ts";

/** Any of an effect's params, or any at all if their type is not known. */
export type ParamsOf<Params> = {
  [Name in keyof Known<Params>]?: Known<Params>[Name] | undefined;
};

type Known<Params> = unknown extends Params ? ParamValues : Params;

/** A change of `seed` or `time` restarts the effect. No other option does. */
export interface MoteOptions<Params = unknown> extends Pick<LoadOptions, "seed" | "time"> {
  /** One that is left out, or undefined, has its default. */
  params?: NoInfer<ParamsOf<Params>> | undefined;
  paused?: boolean | undefined;
  /** Leaves out the effect's background, so that the page shows through. */
  transparent?: boolean | undefined;
  /** Whether to give up quality to hold the frame rate; true by default. */
  adaptive?: boolean | undefined;
  /** Called each time that an effect has started. */
  onLoad?: ((player: Player) => void) | undefined;
  /** Called if it cannot play, or a param is refused. By default, the console gets a warning. */
  onError?: ((error: Error) => void) | undefined;
}
