import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileWasm } from './compile-wasm';
import { ROOT, runAsScript } from './script';

const CORE = join(ROOT, 'src', 'core');
const OUTPUT = join(ROOT, 'build', 'core');
const SHARED_MEMORY = ['--enable', 'threads', '--importMemory', '--sharedMemory', '--maximumMemory', '32768'];

/** Writes bytes as a module, imported as `#core/NAME`, so that loading them needs no file access. */
function embed(name: string, bytes: Buffer): void {
  const source = `const base64: string = '${bytes.toString('base64')}';\nexport default base64;\n`;
  writeFileSync(join(OUTPUT, `${name}.ts`), source);
}

/** Experiments compile a copy of the core, from another folder. */
export const compileSearcher = (core = CORE, imports: readonly string[] = []): Promise<Buffer<ArrayBuffer>> =>
  compileWasm({ entry: join(core, 'searcher.ts'), imports, flags: SHARED_MEMORY });

/** Changes with the engine, its network, the code that judges, explains and writes, and the libraries that they use. */
export function sourceDigest(root = ROOT): Buffer {
  const hash = createHash('sha256').update(readFileSync(join(root, 'package-lock.json')));
  const files = readdirSync(join(root, 'src'), { recursive: true, withFileTypes: true }).filter((each) =>
    each.isFile(),
  );
  for (const path of files.map(({ parentPath, name }) => join(parentPath, name)).sort())
    hash.update(readFileSync(path));
  return hash.digest();
}

export async function buildCore(): Promise<void> {
  mkdirSync(OUTPUT, { recursive: true });
  // Where addresses are limited, a memory with no maximum takes all that there are.
  const [rules, reader, searcher] = await Promise.all([
    compileWasm({ entry: join(CORE, 'rules.ts'), flags: ['--initialMemory', '3', '--maximumMemory', '3'] }),
    compileWasm({ entry: join(CORE, 'reader.ts'), flags: ['--initialMemory', '25', '--maximumMemory', '2048'] }),
    compileSearcher(),
  ]);
  embed('source-digest', sourceDigest());
  embed('rules', rules);
  embed('reader', reader);
  embed('searcher', searcher);
  embed('network', readFileSync(join(CORE, 'eval', 'network.bin')));
  embed('tables', readFileSync(join(CORE, 'endings', 'tables.bin')));
}

runAsScript(__filename, buildCore);
