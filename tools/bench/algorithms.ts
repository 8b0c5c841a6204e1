import { Position } from '../../src/chess/position';
import type { Algorithm, Analysis } from '../../src/engine/engine';
import { createEngine } from '../../src/node/create-engine';
import { WORKER_PATH } from '../script';

const DEEPEST: Record<Algorithm, number> = { minimax: 5, alphabeta: 7, selective: 8 };

/** Prints a table of docs/internals/benchmarks.md: nodes by depth from the start position. */
export async function run(): Promise<void> {
  const engine = createEngine({ workerPath: WORKER_PATH });
  const columns: Analysis[][] = [];
  for (const [algorithm, depth] of Object.entries(DEEPEST) as [Algorithm, number][]) {
    const column: Analysis[] = [];
    const request = { start: Position.start(), moves: [], limits: { depth }, algorithm, fresh: true };
    await engine.search(request, { onDepth: (analysis) => column.push(analysis) });
    columns.push(column);
  }
  await engine.dispose();
  console.log(`| Depth | ${Object.keys(DEEPEST).join(' | ')} |\n|---:|---:|---:|---:|`);
  for (let depth = 1; depth <= DEEPEST.selective; depth++) {
    const cells = columns.map((column) => column[depth - 1]?.nodes.toLocaleString('en-US') ?? '');
    console.log(`| ${depth} | ${cells.join(' | ')} |`);
  }
}
