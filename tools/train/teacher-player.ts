// A UCI engine that is Plyline's search on the teacher's network. Against Stockfish 19 at equal nodes it shows what the
// search lacks, and against Plyline what the network lacks.

import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Core } from '../../src/engine/selective/core';
import { createCoreMemory } from '../../src/engine/selective/core-memory';
import { UciServer } from '../../src/engine/uci/server';
import { runAsScript } from '../script';
import { directSearch, type Search } from './direct-search';
import { compileEditedCore } from './edited-core';
import type { Constants } from './kernel';
import { extractNetwork, placeTeacher, TEACHER_END_MB } from './teacher';

/** The table ends below the teacher's part of the memory. */
const HASH_MB = 8;
const OWN_SCORE = 'networkScore(accumulator, board)';

type TeacherExports = Constants<'TEACHER' | 'TEACHER_ROW_SIZE'> & { setUpTeacher(): void };

function useTeacher(core: string): void {
  const path = join(core, 'eval', 'evaluate.ts');
  const source = readFileSync(path, 'utf8');
  if (!source.includes(OWN_SCORE)) throw new Error(`eval/evaluate.ts no longer calls ${OWN_SCORE}.`);
  const header = "import { labelAsScore } from '../../../tools/train/kernel/shard';\n";
  writeFileSync(path, header + source.replace(OWN_SCORE, 'labelAsScore(board)'));
  appendFileSync(
    join(core, 'searcher.ts'),
    "export { setUpTeacher, TEACHER, TEACHER_ROW_SIZE } from '../../tools/train/kernel/teacher';\n",
  );
}

export async function teacherSearch(network: Buffer): Promise<Search> {
  const memory = { ...createCoreMemory({ threads: 1, hashMb: TEACHER_END_MB }), hashMb: HASH_MB };
  const core = new Core(memory, 0, await compileEditedCore(useTeacher));
  const { TEACHER, TEACHER_ROW_SIZE, setUpTeacher } = core.wasm as unknown as TeacherExports;
  placeTeacher(network, Buffer.from(memory.memory.buffer, TEACHER.value), TEACHER_ROW_SIZE.value);
  setUpTeacher();
  return directSearch(memory, core);
}

async function serve(): Promise<void> {
  const search = await teacherSearch(extractNetwork());
  const server = new UciServer({
    version: "on the teacher's network",
    defaults: { Hash: HASH_MB, Threads: 1, MultiPV: 1, UCI_Chess960: false, Algorithm: 'selective' },
    createEngine: () => ({
      search: async (request) => search(request),
      perft: async (position, depth) => position.perft(depth),
      warmUp: () => Promise.resolve(),
      dispose: () => Promise.resolve(),
    }),
    write: console.log,
  });
  for await (const line of createInterface({ input: process.stdin })) if (!server.receive(line)) break;
  await server.close();
  process.stdin.destroy();
}

runAsScript(__filename, serve);
