import { readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { SlowestFirst } from './test/slowest-first.mts';

export default defineConfig({
  plugins: [
    {
      name: 'svg-as-text',
      enforce: 'pre',
      load: (id) => (id.endsWith('.svg') ? `export default ${JSON.stringify(readFileSync(id, 'utf8'))}` : undefined),
    },
  ],
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/editor/**'],
    globalSetup: ['test/build-first.ts'],
    testTimeout: 60_000,
    // By default one core is left idle, which is half of a small CI machine.
    maxWorkers: '100%',
    sequence: { sequencer: SlowestFirst },
  },
});
