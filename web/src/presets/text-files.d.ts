// The bundler imports these as text.
declare module "*.toml" {
  const text: string;
  export default text;
}

declare module "*.wgsl" {
  const text: string;
  export default text;
}
