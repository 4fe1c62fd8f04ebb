// Read only by textureLoad, and so bound as unfilterable-float, which accepts depth and 32-bit float formats.
alias UnfilterableTexture = texture_2d<f32>;
