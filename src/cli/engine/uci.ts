import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { version } from '../../../package.json';
import { DEFAULT_HASH_MB } from '../../engine/limits';
import { BuiltInEngine } from '../../engine/threads/built-in-engine';
import { UciServer } from '../../engine/uci/server';
import { nodeWorkers } from '../../node/create-engine';
import { addBuiltInOptions, type SearchFlags, workerPath } from '../options/search';

export function addUciCommand(program: Command): void {
  const command = program.command('uci').description('run the built-in engine over UCI, for other chess programs');
  addBuiltInOptions(command).action(serve);
}

async function serve({ threads = 1, hash = DEFAULT_HASH_MB, algorithm = 'selective' }: SearchFlags): Promise<void> {
  const server = new UciServer({
    version,
    defaults: { Hash: hash, Threads: threads, MultiPV: 1, UCI_Chess960: false, Algorithm: algorithm },
    createEngine: (settings) => new BuiltInEngine({ ...settings, workers: nodeWorkers(workerPath()) }),
    write: (line) => process.stdout.write(`${line}\n`),
  });
  for await (const line of createInterface({ input: process.stdin })) if (!server.receive(line)) break;
  await server.close();
  process.stdin.destroy();
}
