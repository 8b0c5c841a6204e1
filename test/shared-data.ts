import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'vitest';

const root = join(__dirname, '..', '..', 'shared');

/** A path inside the test data that lies beside the checkout, such as `sharedPath('corpus', 'perft')`. */
export const sharedPath = (...parts: string[]) => join(root, ...parts);

/** A group of tests that read that data. Where it is absent the body never runs, and one skipped test says why. */
export function describeShared(name: string, body: () => void) {
  if (existsSync(root)) describe(name, body);
  else {
    console.warn(`Skipped "${name}": there is no test data in ../shared.`);
    describe.skip(name, (test) => test('needs the test data in ../shared'));
  }
}
