import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { positionOf, START_FEN } from '../../src/chess/fen/fen';
import { Position } from '../../src/chess/position';
import { nodesPerSecond, runBench } from '../../src/engine/bench';
import type { Engine, SearchRequest } from '../../src/engine/engine';
import { DEFAULT_HASH_MB } from '../../src/engine/limits';
import { createEngine } from '../../src/node/create-engine';
import { UciEngine } from '../../src/node/uci/engine';
import { findEngines } from '../../src/node/uci/find-engines';
import { EngineProcess } from '../../src/node/uci/process';
import { WORKER_PATH } from '../script';
import { CLI, measure } from './process';

const endless: SearchRequest = { start: Position.start(), moves: [], limits: {} };

const PERFTS: readonly (readonly [fen: string, depth: number])[] = [
  [START_FEN, 6],
  ['r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1', 5],
];

/** The contestants take turns and each keeps its best round, so that a busy moment favours nobody. */
const ROUNDS = 3;
const SEARCH_MS = 300;
const STOPS = 50;

const show = (label: string, figure: string): void => console.log(`  ${label.padEnd(30)}${figure}`);
const millions = (rate: number): string => `${(rate / 1e6).toFixed(2)} M nodes/s`;
const ratio = (a: number, b: number): string => `${(a / b).toFixed(2)}x`;

export async function run(): Promise<void> {
  const stockfish = (await findEngines()).find((path) => basename(path).startsWith('stockfish'));
  if (!stockfish) console.log('  Stockfish is not installed (apt install stockfish), so there are no ratios to it.');
  measureMemory();
  await measureInstance();
  await measurePerft(stockfish);
  await measureSearch(stockfish);
}

/** What a searching engine adds to the peak of a new process that has none. */
function measureMemory(): void {
  const added =
    (measure(process.execPath, [CLI, 'analyze', 'startpos', '--movetime', '3000']).peakMb ?? 0) -
    (measure(process.execPath, [CLI, 'perft', 'startpos', '--depth', '1']).peakMb ?? 0);
  show('memory of an instance', `${Math.round(added - DEFAULT_HASH_MB)} MB resident, beside its hash table`);
}

async function measureInstance(): Promise<void> {
  const startedAt = performance.now();
  const engine = createEngine({ workerPath: WORKER_PATH });
  await engine.search({ ...endless, limits: { depth: 1 } });
  show('start to first result', `${Math.round(performance.now() - startedAt)} ms`);

  const delays: number[] = [];
  for (let stop = 0; stop < STOPS; stop++) {
    const controller = new AbortController();
    const search = engine.search(endless, { signal: controller.signal });
    await sleep(20 + stop);
    const stoppedAt = performance.now();
    controller.abort();
    await search;
    delays.push(performance.now() - stoppedAt);
  }
  delays.sort((a, b) => a - b);
  show(
    'stop to result',
    `median ${delays[STOPS / 2]?.toFixed(1)} ms, worst ${delays.at(-1)?.toFixed(1)} ms of ${STOPS}`,
  );

  const cpuBefore = process.cpuUsage();
  await sleep(1000);
  const { user, system } = process.cpuUsage(cpuBefore);
  show('CPU in an idle second', `${((user + system) / 1000).toFixed(1)} ms`);
  await engine.dispose();
}

async function bestRates(contestants: readonly (() => Promise<number>)[]): Promise<number[]> {
  const best = contestants.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, measure] of contestants.entries()) best[index] = Math.max(best[index] ?? 0, await measure());
  }
  return best;
}

async function measurePerft(stockfish: string | undefined): Promise<void> {
  const peer = stockfish ? new EngineProcess(stockfish) : undefined;
  const askPeer = async (fen: string, depth: number): Promise<number> => {
    peer?.send(`position fen ${fen}`, `go perft ${depth}`);
    return Number(await peer?.read((line) => /^Nodes searched: (\d+)/.exec(line)?.[1]));
  };
  const totals = new Set<number>();
  const rateOf = (count: (fen: string, depth: number) => number | Promise<number>) => async (): Promise<number> => {
    const startedAt = performance.now();
    let nodes = 0;
    for (const [fen, depth] of PERFTS) nodes += await count(fen, depth);
    totals.add(nodes);
    return nodesPerSecond({ nodes, timeMs: performance.now() - startedAt });
  };
  const ours = rateOf((fen, depth) => positionOf(fen).perft(depth));
  const [own = 0, theirs] = await bestRates(peer ? [ours, rateOf(askPeer)] : [ours]);
  await peer?.close();
  if (totals.size > 1) throw new Error(`The perft counts differ: ${[...totals].join(', ')}.`);
  show('perft', millions(own) + (theirs ? `, ${ratio(own, theirs)} Stockfish's ${millions(theirs)}` : ''));
}

async function measureSearch(stockfish: string | undefined): Promise<void> {
  const engines: Engine[] = [1, 2].map((threads) => createEngine({ workerPath: WORKER_PATH, threads }));
  if (stockfish) engines.push(new UciEngine({ path: stockfish, threads: 1, hashMb: DEFAULT_HASH_MB }));
  const limits = { movetimeMs: SEARCH_MS };
  const rateOf = (engine: Engine) => async (): Promise<number> => nodesPerSecond(await runBench(engine, { limits }));
  const [one = 0, two = 0, theirs] = await bestRates(engines.map(rateOf));
  await Promise.all(engines.map((engine) => engine.dispose()));
  show('search, one thread', millions(one) + (theirs ? `, ${ratio(one, theirs)} Stockfish's ${millions(theirs)}` : ''));
  show('search, two threads', `${millions(two)}, ${ratio(two, one)} one thread`);
}
