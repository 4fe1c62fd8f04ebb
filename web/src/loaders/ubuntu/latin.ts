import latin from "@fontsource/ubuntu/files/ubuntu-latin-400-normal.woff2";

export const subsets = [latin];
