import { defineConfig } from 'vitest/config';
import { SlowestFirst } from '../slowest-first.mts';

// Run through `npm run test:editor`, which first packages and installs the extension.
export default defineConfig({
  test: {
    include: ['test/editor/ui/*.test.ts'],
    // Each file has an editor of its own. Two at once fill a small CI machine, and one leaves it partly idle.
    maxWorkers: 2,
    sequence: { sequencer: SlowestFirst },
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
  },
});
