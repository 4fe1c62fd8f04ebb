// Read only by textureLoad, and so bound as unfilterable: depth will do, and so will 32-bit floats.
alias ExactTexture = texture_2d<f32>;
