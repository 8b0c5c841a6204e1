// The search's tunable constants are the lines of core/search that read `const NAME = VALUE; // ±STEP`. The shipped
// core has them folded into its code. For tuning, a copy is compiled in which they are variables.

import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Core } from '../../../src/engine/selective/core';
import { createCoreMemory } from '../../../src/engine/selective/core-memory';
import { ROOT } from '../../script';
import { directSearch, type Search } from '../direct-search';
import { compileEditedCore } from '../edited-core';
import type { Parameter, Values } from './experiment';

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

export const compileTunableCore = (): Promise<Uint8Array<ArrayBuffer>> =>
  compileEditedCore((copy) => {
    for (const { name, path, source } of searchFiles(copy)) {
      writeFileSync(path, source.replace(TUNABLE, 'export let $1 = $2;'));
      for (const constant of parseConstants(source)) {
        appendFileSync(
          join(copy, 'searcher.ts'),
          `export { ${constant.name} } from './search/${name.slice(0, -3)}';\n`,
        );
      }
    }
  });

/** The search that users run, on a binary from `compileTunableCore`. Each call gives it new values. */
export function tunableSearch(binary: Uint8Array<ArrayBuffer>): (values: Values) => Search {
  const memory = createCoreMemory({ threads: 1, hashMb: HASH_MB });
  const core = new Core(memory, 0, binary);
  const search = directSearch(memory, core);
  return (values) => {
    for (const [name, value] of Object.entries(values)) {
      const variable: unknown = Reflect.get(core.wasm, name);
      if (!(variable instanceof WebAssembly.Global)) throw new Error(`The search has no tunable constant ${name}.`);
      variable.value = Math.round(value);
    }
    return search;
  };
}
