import latinExtended from "@fontsource/ubuntu/files/ubuntu-latin-ext-400-normal.woff2";

export const subsets = [latinExtended];
