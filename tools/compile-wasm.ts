import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

const CACHE = join(__dirname, '..', 'node_modules', '.cache', 'plyline');
const FLAGS = ['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd', '--use', 'abort='];
const FEATURES = [
  'SIMD128',
  'BulkMemory',
  'BulkMemoryOpt',
  'Atomics',
  'MutableGlobals',
  'SignExt',
  'NontrappingFPToInt',
] as const;

/**
 * The core is written as many small functions, and V8 does not inline WebAssembly calls. Binaryen inlines every
 * function up to the first size, in instructions, and up to the second those that call no other.
 */
const ALWAYS_INLINE_SIZE = 60;
const LEAF_INLINE_SIZE = 260;

export interface WasmSource {
  readonly entry: string;
  /** The folders that it imports from, besides its own. */
  readonly imports?: readonly string[];
  readonly flags: readonly string[];
}

function fingerprint({ entry, imports = [], flags }: WasmSource): string {
  const hash = createHash('sha256').update(JSON.stringify([FLAGS, flags, ALWAYS_INLINE_SIZE, LEAF_INLINE_SIZE]));
  hash.update(readFileSync(join(CACHE, '..', '..', 'assemblyscript', 'package.json'))).update(readFileSync(entry));
  for (const folder of [dirname(entry), ...imports]) {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.ts'));
    for (const name of names.sort()) hash.update(readFileSync(join(folder, name)));
  }
  return hash.digest('hex').slice(0, 24);
}

async function compile({ entry, flags }: WasmSource): Promise<Uint8Array> {
  const { default: asc } = await import('assemblyscript/asc');
  const { default: binaryen } = await import('assemblyscript/binaryen');
  let binary: Uint8Array | undefined;
  const { error, stderr } = await asc.main([relative('.', entry), '--outFile', 'out.wasm', ...FLAGS, ...flags], {
    writeFile: (_name, contents) => {
      if (typeof contents !== 'string') binary = contents;
    },
  });
  if (error || !binary) throw new Error(`${entry} does not compile:\n${stderr.toString()}`);

  const module = binaryen.readBinary(binary);
  module.setFeatures(FEATURES.map((name) => binaryen.Features[name]).reduce((set, feature) => set | feature));
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setDebugInfo(flags.includes('--debug'));
  binaryen.setAlwaysInlineMaxSize(ALWAYS_INLINE_SIZE);
  binaryen.setFlexibleInlineMaxSize(LEAF_INLINE_SIZE);
  binaryen.setAllowInliningFunctionsWithLoops(true);
  module.optimize();
  if (/^ \(data /m.test(module.emitText())) {
    throw new Error(
      `${entry} has static data, which each new instance would write over the tables. See core/layout.ts.`,
    );
  }
  return module.emitBinary();
}

/** Compiles AssemblyScript, or takes the result from a cache while the sources are unchanged. */
export async function compileWasm(source: WasmSource): Promise<Buffer<ArrayBuffer>> {
  const cached = join(CACHE, `${fingerprint(source)}.wasm`);
  if (!existsSync(cached)) {
    mkdirSync(CACHE, { recursive: true });
    // Renamed into place, so that a build running beside this one never reads half a file.
    const draft = `${cached}.${process.pid}`;
    writeFileSync(draft, await compile(source));
    renameSync(draft, cached);
  }
  return readFileSync(cached);
}
