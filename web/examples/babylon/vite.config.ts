import mote from "mote-particles/vite";

export default { plugins: [mote()] };
