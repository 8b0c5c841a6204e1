import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from '../tools/build';

/** Tests import the compiled core and start the bundled worker and command line, which get a cache folder of their own. */
export default async function setUp(): Promise<() => void> {
  await build();
  const cache = mkdtempSync(join(tmpdir(), 'plyline-cache-'));
  Object.assign(process.env, { XDG_CACHE_HOME: cache, LOCALAPPDATA: cache });
  return () => rmSync(cache, { recursive: true, force: true });
}
