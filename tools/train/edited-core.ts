// Experiments run the search that users run, on a copy of the core that they have edited.

import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compileSearcher } from '../build-core';
import { ROOT } from '../script';

const CORE = join('src', 'core');
const KERNEL = join('tools', 'train', 'kernel');

/** `edit` gets the folder of the copy, which may import from kernel/ by the same path as the original would. */
export async function compileEditedCore(edit: (core: string) => void): Promise<Uint8Array<ArrayBuffer>> {
  const copy = mkdtempSync(join(tmpdir(), 'plyline-core-'));
  try {
    for (const folder of [CORE, KERNEL]) cpSync(join(ROOT, folder), join(copy, folder), { recursive: true });
    edit(join(copy, CORE));
    return await compileSearcher(join(copy, CORE), [join(copy, KERNEL)]);
  } finally {
    rmSync(copy, { recursive: true });
  }
}
