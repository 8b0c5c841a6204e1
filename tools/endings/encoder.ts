// The writing end of core/endings/codec.ts. A sample is one bit to code, with its 31 clues above it.

const LEAF = 255;
const NODE_BYTES = 4;
const CERTAIN = 65_536;
/** A split adds two nodes to the tree, so it must save at least their bits. */
const LEAST_GAIN = 2 * NODE_BYTES * 8;

/** In preorder. A branch is its clue, under the bytes to skip if that holds. A leaf has the odds of a 1 there. */
export type Tree = readonly number[];

function entropy(ones: number, all: number): number {
  const part = (count: number): number => (count > 0 ? count * Math.log2(all / count) : 0);
  return part(ones) + part(all - ones);
}

/** Grows the decision tree greedily, always by the clue that saves the most bits. It reorders the samples. */
export function growTree(samples: Uint32Array): Tree {
  // By bit of the sample and then by the coded bit: how many samples have that bit set.
  const counts = new Int32Array(64);
  for (let index = 0; index < samples.length; index++) {
    const sample = samples[index] as number;
    for (let rest = sample | 0; rest !== 0; rest &= rest - 1) {
      const slot = (31 - Math.clz32(rest & -rest)) * 2 + (sample & 1);
      counts[slot] = (counts[slot] as number) + 1;
    }
  }
  const ones = counts[1] ?? 0;
  let best = { bit: 0, cost: entropy(ones, samples.length) - LEAST_GAIN };
  for (let bit = 1; bit < 32; bit++) {
    const [zerosWith = 0, onesWith = 0] = counts.subarray(2 * bit);
    const all = zerosWith + onesWith;
    const cost = entropy(onesWith, all) + entropy(ones - onesWith, samples.length - all);
    if (cost < best.cost) best = { bit, cost };
  }
  if (best.bit === 0) {
    const odds = Math.min(Math.max(Math.round((CERTAIN * ones) / samples.length), 1), CERTAIN - 1);
    return [(odds << 8) | LEAF];
  }
  const boundary = partition(samples, best.bit);
  const without = growTree(samples.subarray(0, boundary));
  const branch = (((1 + without.length) * NODE_BYTES) << 8) | (best.bit - 1);
  return [branch, ...without, ...growTree(samples.subarray(boundary))];
}

/** Moves the samples that lack this bit to the front, and returns how many they are. */
function partition(samples: Uint32Array, bit: number): number {
  let boundary = 0;
  for (let index = 0; index < samples.length; index++) {
    const sample = samples[index] as number;
    if ((sample >>> bit) & 1) continue;
    samples[index] = samples[boundary] as number;
    samples[boundary++] = sample;
  }
  return boundary;
}

function oddsOf(tree: Tree, sample: number): number {
  for (let index = 0; ; ) {
    const node = tree[index] as number;
    if ((node & 255) === LEAF) return node >>> 8;
    index += (sample >>> ((node & 255) + 1)) & 1 ? (node >>> 8) / NODE_BYTES : 1;
  }
}

/** Binary arithmetic coding. The decoder reads zeros past the end, so none are written there. */
export function encode(tree: Tree, samples: Uint32Array): number[] {
  const bytes: number[] = [];
  let low = 0;
  let high = 0xffffffff;
  for (const sample of samples) {
    const middle = low + Math.floor(((high - low) * oddsOf(tree, sample)) / CERTAIN);
    if (sample & 1) high = middle;
    else low = middle + 1;
    while (low >>> 24 === high >>> 24) {
      bytes.push(low >>> 24);
      low = (low << 8) >>> 0;
      high = ((high << 8) | 255) >>> 0;
    }
  }
  bytes.push(Math.ceil(low / 2 ** 24));
  return bytes.slice(0, bytes.findLastIndex((byte) => byte !== 0) + 1);
}
