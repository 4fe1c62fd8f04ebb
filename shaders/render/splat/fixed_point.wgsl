// The fixed-point accumulator's format. A pixel has a low word for each of red, green and blue, and a fourth word that
// holds the carries of all three. That is 42 bits a channel: from the smallest half float to four times the largest.

const FIXED_POINT_SCALE = 16777216.0;
const CARRY_VALUE = 256.0;
const CARRY_BITS = 10u;
const CARRY_MASK = 1023u;
