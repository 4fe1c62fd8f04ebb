// Texels in a row of the texture that holds an emitter's files.
const ASSET_ROW = 4096u;
