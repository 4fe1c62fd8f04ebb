"use client";

export { Mote, type MoteProps } from "./mote.ts";
export type { MoteOptions, ParamsOf } from "./options.ts";
export { useMote, type UseMoteResult } from "./use-mote.ts";
