import { readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** It takes as long as dozens of the others, so it must not be the one that is left running at the end. */
class InstallTestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isInstall = ({ moduleId }: TestSpecification): number => Number(moduleId.endsWith('/install.test.ts'));
    return (await super.sort(files)).sort((a, b) => isInstall(b) - isInstall(a));
  }
}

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
    sequence: { sequencer: InstallTestFirst },
  },
});
