// The base colours of a glTF file's materials.
import type { Material, Texture, TextureInfo } from "@gltf-transform/core";
import type { PBRSpecularGlossiness, Transform } from "@gltf-transform/extensions";
import type { ImageDecoders, ReadSideFile } from "../file.ts";
import type { Pixels } from "../png.ts";

export interface BaseColor {
  /** Linear. */
  factor: number[];
  /** Then every alpha counts as 1. */
  isOpaque: boolean;
  texture: Texture | undefined;
  /** Which of a primitive's TEXCOORD sets the texture uses, and KHR_texture_transform's change to it. */
  uvSet: number;
  uvTransform: Transform | undefined;
}

function layersOf(material: Material): [number[], Texture | null, TextureInfo | null] {
  const older = material.getExtension<PBRSpecularGlossiness>("KHR_materials_pbrSpecularGlossiness");
  return older
    ? [older.getDiffuseFactor(), older.getDiffuseTexture(), older.getDiffuseTextureInfo()]
    : [material.getBaseColorFactor(), material.getBaseColorTexture(), material.getBaseColorTextureInfo()];
}

export function baseColorOf(material: Material | null): BaseColor {
  const [[red = 1, green = 1, blue = 1, alpha = 1], texture, info] = material ? layersOf(material) : [[]];
  const isOpaque = (material?.getAlphaMode() ?? "OPAQUE") === "OPAQUE";
  const uvTransform = info?.getExtension<Transform>("KHR_texture_transform") ?? undefined;
  return {
    factor: [red, green, blue, isOpaque ? 1 : alpha],
    isOpaque,
    texture: texture ?? undefined,
    uvSet: uvTransform?.getTexCoord() ?? info?.getTexCoord() ?? 0,
    uvTransform,
  };
}

/** A model's textures. One that both opaque and transparent materials use is there twice. */
export class TextureList {
  readonly #entries: { texture: Texture; isOpaque: boolean }[] = [];

  /** -1 for none. */
  indexOf({ texture, isOpaque }: BaseColor): number {
    if (!texture) return -1;
    const known = this.#entries.findIndex((entry) => entry.texture === texture && entry.isOpaque === isOpaque);
    return known >= 0 ? known : this.#entries.push({ texture, isOpaque }) - 1;
  }

  async decode(readSideFile: ReadSideFile, decoders: ImageDecoders): Promise<Pixels[]> {
    if (this.#entries.length === 0) return [];
    const { decodeTextures } = await decoders.images();
    const images = await decodeTextures(
      this.#entries.map(({ texture }) => async () => {
        const embedded = texture.getImage();
        return embedded?.length ? new Uint8Array(embedded) : readSideFile(texture.getURI());
      }),
    );
    for (const { bytes } of images.filter((_, index) => this.#entries[index]?.isOpaque))
      for (let alpha = 3; alpha < bytes.length; alpha += 4) bytes[alpha] = 255;
    return images;
  }
}
