import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';

const root = join(__dirname, '..', '..', 'shared');

/** A path inside the test data that lies beside the checkout, such as `sharedPath('corpus', 'perft')`. */
export const sharedPath = (...parts: string[]) => join(root, ...parts);

/**
 * A group of tests that read that data. Where it is absent the body never runs, and one test says why: it fails in
 * .ci/run, and is skipped elsewhere.
 */
export function describeShared(name: string, body: () => void) {
  if (existsSync(root)) describe(name, body);
  else if (process.env.PLYLINE_NEEDS_SHARED) {
    test(name, () => {
      throw new Error('There is no test data in ../shared.');
    });
  } else {
    console.warn(`Skipped "${name}": there is no test data in ../shared.`);
    test.skip(`${name} needs the test data in ../shared`);
  }
}
