import type { Command } from 'commander';
import { nodesPerSecond, runBench } from '../../engine/bench';
import type { Algorithm } from '../../engine/engine';
import { limitsFrom } from '../../engine/engine';
import { createEngine } from '../../node/create-engine';
import { addSearchOptions, readEngineSpec, type SearchFlags } from '../options/search';

const DEFAULT_DEPTH: Record<Algorithm, number> = { selective: 13, alphabeta: 5, minimax: 3 };

export function addBenchCommand(program: Command): void {
  const command = program
    .command('bench')
    .summary('measure the speed of the search')
    .description('Searches ten fixed positions to a fixed depth, and prints the nodes and the nodes per second.');
  addSearchOptions(command).option('--json', 'print the result as JSON').action(bench);
}

async function bench(flags: SearchFlags & { json?: boolean }): Promise<void> {
  const { algorithm = 'selective' } = flags;
  const engine = createEngine(readEngineSpec(flags));
  try {
    const result = await runBench(engine, {
      algorithm,
      limits: limitsFrom(flags, { depth: DEFAULT_DEPTH[algorithm] }),
    });
    const { nodes } = result;
    const nps = nodesPerSecond(result);
    const json = JSON.stringify({ nodes, timeMs: Math.round(result.timeMs), nps });
    console.log(flags.json ? json : `${nodes} nodes ${nps} nps`);
  } finally {
    await engine.dispose();
  }
}
