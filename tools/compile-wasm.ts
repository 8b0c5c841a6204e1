import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import * as esbuild from 'esbuild';

const CACHE = join(__dirname, '..', 'node_modules', '.cache', 'plyline');
const COMPILER = join(__dirname, 'compiler-worker.ts');

export interface WasmSource {
  readonly entry: string;
  /** The folders that it imports from, besides its own. */
  readonly imports?: readonly string[];
  readonly flags: readonly string[];
}

function fingerprint({ entry, imports = [], flags }: WasmSource): string {
  const hash = createHash('sha256').update(JSON.stringify(flags)).update(readFileSync(COMPILER));
  hash.update(readFileSync(join(CACHE, '..', '..', 'assemblyscript', 'package.json'))).update(readFileSync(entry));
  for (const folder of [dirname(entry), ...imports]) {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.ts'));
    for (const name of names.sort()) hash.update(readFileSync(join(folder, name)));
  }
  return hash.digest('hex').slice(0, 24);
}

/** In a thread without tsx, whose loader takes ten times as long as Node's own over Binaryen's 13 MB of code. */
async function compile(source: WasmSource, scratchName: string): Promise<Uint8Array> {
  const script = `${scratchName}.mjs`;
  await esbuild.build({ entryPoints: [COMPILER], outfile: script, format: 'esm' });
  try {
    const [binary] = await once(new Worker(script, { workerData: source, execArgv: [] }), 'message');
    return binary;
  } finally {
    rmSync(script);
  }
}

/** Compiles AssemblyScript, or takes the result from a cache while the sources are unchanged. */
export async function compileWasm(source: WasmSource): Promise<Buffer<ArrayBuffer>> {
  const cached = join(CACHE, `${fingerprint(source)}.wasm`);
  if (!existsSync(cached)) {
    mkdirSync(CACHE, { recursive: true });
    // Renamed into place, so that a build running beside this one never reads half a file.
    const draft = `${cached}.${process.pid}`;
    writeFileSync(draft, await compile(source, draft));
    renameSync(draft, cached);
  }
  return readFileSync(cached);
}
