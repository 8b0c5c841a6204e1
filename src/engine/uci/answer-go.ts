import type { History } from '../../chess/history';
import { makeUci } from '../../chess/move';
import type { Position } from '../../chess/position';
import { scoreFor } from '../../chess/score';
import { type Analysis, type Engine, onAbort } from '../engine';
import type { GoCommand } from './go';
import { makeInfo } from './info';
import { divide, makeDivide, totalOf } from './perft';
import type { ServerOptions } from './server-options';

export interface ServedEngine extends Engine {
  warmUp(): Promise<void>;
  perft(position: Position, depth: number, signal?: AbortSignal): Promise<number | undefined>;
}

/** A `go`, with the state that the server had when it arrived. */
export interface Question {
  readonly game: History;
  readonly go: GoCommand;
  readonly options: ServerOptions;
  readonly fresh: boolean;
}

/** Writes the count for each first move and then the total, as Stockfish does. A count that is stopped writes nothing. */
export async function answerPerft(
  engine: ServedEngine,
  { game, go: { perft: depth = 1 }, options }: Question,
  { signal }: AbortController,
  write: (text: string) => void,
): Promise<void> {
  const count = async (position: Position, plies: number): Promise<number> =>
    (await engine.perft(position, plies, signal)) ?? 0;
  const counts = await divide(game, depth, count, options.UCI_Chess960);
  if (!signal.aborted) write([...makeDivide(counts), '', `Nodes searched: ${totalOf(counts)}`, ''].join('\n'));
}

/** Searches and writes the `info` lines. It writes a `bestmove` even if the search fails, as the other side waits for one. */
export async function answerGo(
  engine: Engine,
  question: Question,
  controller: AbortController,
  write: (text: string) => void,
): Promise<void> {
  let best = '0000';
  try {
    best = await findBestMove(engine, question, controller, write);
  } finally {
    write(`bestmove ${best}`);
  }
}

async function findBestMove(
  engine: Engine,
  { game: { start, moves }, go, options, fresh }: Question,
  controller: AbortController,
  write: (text: string) => void,
): Promise<string> {
  const { MultiPV: lines, Algorithm: algorithm, UCI_Chess960: chess960 } = options;
  const { signal } = controller;
  const position = start.playAll(moves);
  let written = '';
  const onDepth = (analysis: Analysis): void => {
    const textOf = (timeMs: number): string => infoLines({ ...analysis, timeMs }, position, chess960).join('\n');
    // A millisecond more is no news.
    const news = textOf(0);
    if (news !== written) write(textOf(analysis.timeMs));
    written = news;
    const score = analysis.lines[0] && scoreFor(position.turn, analysis.lines[0].score);
    if (go.mate && score && 'mate' in score && score.mate > 0 && score.mate <= go.mate) controller.abort();
  };

  const request = { start, moves, limits: go.limits, searchMoves: go.searchMoves, lines, algorithm, fresh };
  const analysis = await engine.search(request, { signal, onDepth });
  onDepth(analysis);
  if (go.waitsForStop) await new Promise<void>((resolve) => onAbort(signal, resolve));
  const [move = '0000', reply] = analysis.lines[0]?.moves.slice(0, 2).map((each) => makeUci(each, chess960)) ?? [];
  return reply ? `${move} ponder ${reply}` : move;
}

function infoLines(analysis: Analysis, position: Position, chess960: boolean): string[] {
  const { depth, nodes, timeMs, lines, outcome } = analysis;
  if (outcome) return [makeInfo({ depth: 0, score: position.inCheck ? { mate: 0 } : { cp: 0 } })];
  return lines.map(({ score, moves }, index) =>
    makeInfo({
      depth,
      multipv: index + 1,
      score: scoreFor(position.turn, score),
      nodes,
      time: Math.round(timeMs),
      pv: moves.map((move) => makeUci(move, chess960)),
    }),
  );
}
