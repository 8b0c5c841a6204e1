import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { build } from './build';
import { ROOT, runAsScript } from './script';

export const VSIX = join(ROOT, 'plyline.vsix');

/** Builds, and writes plyline.vsix. */
export async function packageExtension(): Promise<void> {
  await build();
  // Every library is bundled, and with no repository URL there is nothing to rewrite the README's links to.
  await createVSIX({
    cwd: ROOT,
    packagePath: VSIX,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
}

runAsScript(__filename, packageExtension);
