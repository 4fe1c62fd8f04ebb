// Assets are stored in the texels of a 2D array texture. See lib/assets.wgsl.
const ASSET_ROW = 4096u;
const ASSET_LAYER_ROWS = 1024u;

// Addresses with this bit are in the texture of what each instance has for itself: the host's inputs, and the tables
// that pair its morphs. It begins with a directory, which has INPUT_TEXELS for each input and then a texel for each
// emitter that morphs.
const INSTANCE_ADDRESS = 0x80000000u;
// An input's entry, and the two texels of its header.
const INPUT_TEXELS = 3u;

// The limit on an emitter's morphs.
const MAX_MORPHS = 8u;

// A CDF's guide table has a bucket for this many of its entries, or up to twice as many.
const GUIDE_STRIDE = 4u;
