import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileWasm } from '../compile-wasm';
import { TABLES_PATH } from '../endings/generator';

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
  const loadTables = (address: number): void =>
    new Uint8Array((exports.memory as WebAssembly.Memory).buffer).set(readFileSync(TABLES_PATH), address);
  const { instance } = await WebAssembly.instantiate(bytes, {
    budget: { mustStop: () => false },
    tables: { loadTables },
  });
  const { exports } = instance;
  return exports as Exports;
}
