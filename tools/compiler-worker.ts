// The thread in which compile-wasm.ts runs the AssemblyScript compiler and Binaryen.

import { relative } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import type { WasmSource } from './compile-wasm';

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

async function compile({ entry, flags }: WasmSource): Promise<Uint8Array> {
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
  binaryen.setDebugInfo(false);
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

parentPort?.postMessage(await compile(workerData));
