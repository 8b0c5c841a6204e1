// A seeded generator: the high bits of a 64-bit linear congruence, with Knuth's constants.

let state: u64 = 0;

export function seedRandom(seed: u32): void {
  state = (u64(seed) + 1) * 0x9e3779b97f4a7c15;
}

/** A whole number from 0 to `limit` - 1. */
export function below(limit: i32): i32 {
  state = state * 0x5851f42d4c957f2d + 0x14057b7ef767814f;
  return i32(((state >> 32) * u64(limit)) >> 32);
}

export function chance(percent: i32): bool {
  return below(100) < percent;
}
