import { join } from 'node:path';
import { compileWasm } from '../compile-wasm';

const CORE = join(__dirname, '..', '..', 'src', 'core');
const PAGES_PER_MB = 16;

export const COMMITTED_NETWORK = join(CORE, 'eval', 'network.bin');

/** The addresses and sizes that a kernel exports, and its memory. */
export type Constants<Name extends string> = Record<Name, { readonly value: number }> & {
  readonly memory: WebAssembly.Memory;
};

/** Compiles an entry of kernel/, and returns its exports. */
export async function loadKernel<Exports>(name: 'labeller' | 'trainer', memoryMb: number): Promise<Exports> {
  const bytes = await compileWasm({
    entry: join(__dirname, 'kernel', `${name}.ts`),
    imports: [CORE],
    flags: ['--initialMemory', String(memoryMb * PAGES_PER_MB)],
  });
  const { instance } = await WebAssembly.instantiate(bytes, { budget: { mustStop: () => false } });
  return instance.exports as Exports;
}
