import { defineConfig } from 'vitest/config';

// Run through `npm run test:editor`, which first packages and installs the extension.
export default defineConfig({
  test: {
    include: ['test/editor/ui/*.test.ts'],
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
  },
});
