/** An effect, as the plugin in `mote-particles/vite` imports it. */
declare module "*.toml" {
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- so that it can be given the type of its params.
  const effect: import("mote-particles").TextSource<any>;
  export default effect;
}
