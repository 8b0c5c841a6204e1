import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { build } from './build';
import { ROOT, runAsScript } from './script';

export const VSIX = join(ROOT, 'plyline.vsix');

const PAGE = 'build/extension-page.md';

/** The page that VS Code shows for the extension. It cannot load a picture from the package, so each stands in the text. */
export function extensionPage(): string {
  const read = (path: string): Buffer => readFileSync(join(ROOT, 'media', path));
  const inline = (path: string): string => `data:image/png;base64,${read(path).toString('base64')}`;
  return String(read('extension-page.md')).replace(/(?<=\]\()\S+\.png(?=\))/g, inline);
}

/** Packs what is already built. */
export async function writeVsix(packagePath: string): Promise<void> {
  writeFileSync(join(ROOT, PAGE), extensionPage());
  // Every library is bundled, and the page has no relative link to rewrite.
  await createVSIX({
    cwd: ROOT,
    packagePath,
    readmePath: PAGE,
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
