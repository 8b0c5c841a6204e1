import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { build } from './build';
import { ROOT, runAsScript } from './script';

export const VSIX = join(ROOT, 'plyline.vsix');

/** Packs what is already built. */
export async function writeVsix(packagePath: string): Promise<void> {
  // Every library is bundled, and the page has no relative link to rewrite.
  await createVSIX({
    cwd: ROOT,
    packagePath,
    readmePath: 'media/extension-page.md',
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
}

/** Builds, and writes plyline.vsix. */
export async function packageExtension(): Promise<void> {
  await build();
  await writeVsix(VSIX);
}

runAsScript(__filename, packageExtension);
