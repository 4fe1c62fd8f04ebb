import greek from "@fontsource/ubuntu/files/ubuntu-greek-400-normal.woff2";
import greekExtended from "@fontsource/ubuntu/files/ubuntu-greek-ext-400-normal.woff2";

export const subsets = [greek, greekExtended];
