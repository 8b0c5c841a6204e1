import { readFileSync } from 'node:fs';
import { defineConfig, type TestUserConfig } from 'vitest/config';
import { SlowestFirst } from './test/slowest-first.mts';

/** These replace parts of modules, so each needs a process of its own. The others load a module once between them. */
const MOCKING = ['test/**/{atomic-file,editor-choice,indexed-file}.test.ts'];

const svgAsText = {
  name: 'svg-as-text',
  enforce: 'pre' as const,
  load: (id: string) =>
    id.endsWith('.svg') ? `export default ${JSON.stringify(readFileSync(id, 'utf8'))}` : undefined,
};

const project = (test: TestUserConfig) => ({ plugins: [svgAsText], test: { testTimeout: 60_000, ...test } });

export default defineConfig({
  test: {
    projects: [
      project({
        name: 'unit',
        include: ['test/**/*.test.ts'],
        exclude: ['test/editor/**', ...MOCKING],
        isolate: false,
        setupFiles: ['test/leave-no-trace.ts'],
      }),
      project({ name: 'mocking', include: MOCKING }),
    ],
    globalSetup: ['test/build-first.ts'],
    // By default one core is left idle, which is half of a small CI machine.
    maxWorkers: '100%',
    sequence: { sequencer: SlowestFirst },
  },
});
