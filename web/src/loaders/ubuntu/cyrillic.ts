import cyrillic from "@fontsource/ubuntu/files/ubuntu-cyrillic-400-normal.woff2";
import cyrillicExtended from "@fontsource/ubuntu/files/ubuntu-cyrillic-ext-400-normal.woff2";

export const subsets = [cyrillic, cyrillicExtended];
