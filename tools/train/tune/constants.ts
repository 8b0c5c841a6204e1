// The search's tunable constants are the lines of core/search that read `const NAME = VALUE; // ±STEP`. The shipped
// core has them folded into its code. For tuning, a copy is compiled in which they are variables.

import { appendFileSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Core } from '../../../src/engine/selective/core';
import { createCoreMemory, stopFlag } from '../../../src/engine/selective/core-memory';
import { SearchThread } from '../../../src/engine/selective/search-thread';
import { compileSearcher } from '../../build-core';
import { ROOT } from '../../script';
import type { Parameter, Values } from './experiment';
import type { Search } from './self-play';

const CORE = join(ROOT, 'src', 'core');
const HASH_MB = 8;
const TUNABLE = /^const (\w+) = (-?\d+); \/\/ ±(\d+)$/gm;

export const parseConstants = (source: string): Parameter[] =>
  [...source.matchAll(TUNABLE)].map(([, name = '', value, step]) => ({
    name,
    start: Number(value),
    step: Number(step),
  }));

export const withValues = (source: string, values: Values): string =>
  source.replace(
    TUNABLE,
    (_, name, value, step) => `const ${name} = ${Math.round(values[name] ?? value)}; // ±${step}`,
  );

function searchFiles(core: string): { name: string; path: string; source: string }[] {
  return readdirSync(join(core, 'search'))
    .sort()
    .map((name) => ({ name, path: join(core, 'search', name) }))
    .map((file) => ({ ...file, source: readFileSync(file.path, 'utf8') }));
}

export const readConstants = (): Parameter[] => searchFiles(CORE).flatMap(({ source }) => parseConstants(source));

export function writeConstants(values: Values): void {
  for (const { path, source } of searchFiles(CORE)) writeFileSync(path, withValues(source, values));
}

export async function compileTunableCore(): Promise<Uint8Array<ArrayBuffer>> {
  const copy = mkdtempSync(join(tmpdir(), 'plyline-tune-'));
  try {
    cpSync(CORE, copy, { recursive: true });
    for (const { name, path, source } of searchFiles(copy)) {
      writeFileSync(path, source.replace(TUNABLE, 'export let $1 = $2;'));
      for (const constant of parseConstants(source)) {
        appendFileSync(
          join(copy, 'searcher.ts'),
          `export { ${constant.name} } from './search/${name.slice(0, -3)}';\n`,
        );
      }
    }
    return await compileSearcher(copy);
  } finally {
    rmSync(copy, { recursive: true });
  }
}

/** The search that users run, on a binary from `compileTunableCore`. Each call gives it new values. */
export function tunableSearch(binary: Uint8Array<ArrayBuffer>): (values: Values) => Search {
  const memory = createCoreMemory({ threads: 1, hashMb: HASH_MB });
  const core = new Core(memory, 0, binary);
  const thread = new SearchThread(memory, 0, core);
  return (values) => {
    for (const [name, value] of Object.entries(values)) {
      const variable: unknown = Reflect.get(core.wasm, name);
      if (!(variable instanceof WebAssembly.Global)) throw new Error(`The search has no tunable constant ${name}.`);
      variable.value = Math.round(value);
    }
    return (request) => {
      stopFlag(memory).fill(0);
      return thread.search(request);
    };
  };
}
