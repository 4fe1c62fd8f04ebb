// A pixel's sum is a low word for each of red, green and blue, and a fourth that holds the carries out of all three.
// That is 42 bits a channel: from the least that a half float can show to four times the most.

const UNITS_PER_LIGHT = 16777216.0;
const LIGHT_PER_CARRY = 256.0;
const CARRY_BITS = 10u;
const CARRY_MASK = 1023u;
