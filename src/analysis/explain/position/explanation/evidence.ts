// The searches behind the explanation of a position. They ask nothing that a UCI engine cannot answer.
import { currentPosition, type History, historyFrom, withMove } from '../../../../chess/history';
import { type Move, moveTo } from '../../../../chess/move';
import type { Position } from '../../../../chess/position';
import { clampedCentipawns } from '../../../../chess/score';
import type { Analysis, Engine, EngineLine, Limits, SearchRequest } from '../../../../engine/engine';
import { passed } from '../../geometry';
import { bestCapture, exchangeGainOf } from '../../material';
import type { Probe } from '../../reason';

export interface PositionEvidence {
  readonly history: History;
  /** Best first. Each has a move. */
  readonly lines: readonly [EngineLine, ...EngineLine[]];
  /** Whether the endgame tables gave the lines. */
  readonly isExact?: boolean;
  /** What the opponent would play if the side to move passed. */
  readonly afterPass?: EngineLine;
  /** What the side to move would play after its best move, if the opponent passed. */
  readonly followUp?: EngineLine;
  /** A reply to the best move that looks strong, with the answer to it. */
  readonly temptation?: { readonly move: Move; readonly answer: EngineLine };
}

export interface ExplainSearch extends Pick<SearchRequest, 'algorithm'> {
  readonly engine: Pick<Engine, 'search'>;
  /** For the main search. The others are fixed. */
  readonly limits?: Limits;
  /** Ends the search under way, and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** By `performance.now()`: when the searches after the main one must be over. */
  readonly deadline?: number;
}

export const MAIN_NODES = 600_000;
const PASS_NODES = 80_000;
const FOLLOW_UP_NODES = 40_000;

/** In centipawns: what a free move must gain to be worth trying after the best move too. */
const LEAST_TEMPTING_GAIN = 70;

/** Plans are what these many lines agree on. */
const LINES = 3;

/** A search that visits fewer nodes in a millisecond is cut short, so that a slow engine answers in time too. */
const LEAST_NODES_PER_MS = 500;
const LEAST_MS = 50;

/** In milliseconds. The rest of two seconds is for starting the program and finding the words. */
const ALL_SEARCHES_MS = 1650;
const MAIN_SEARCH_MS = { alone: 1100, withMove: 800 } as const;

/** Of the time left, so that later searches get some too. A search with less than `LEAST_USEFUL_MS` is not made. */
const PROBE_SHARE = 1 / 3;
const LEAST_USEFUL_MS = 10;

/** Unless the caller has set limits, holds all the searches of one explanation to a deadline that starts now. */
export function withDeadline(search: ExplainSearch, hasMove: boolean): ExplainSearch {
  if (search.limits) return search;
  const limits = { nodes: MAIN_NODES, movetimeMs: MAIN_SEARCH_MS[hasMove ? 'withMove' : 'alone'] };
  return { ...search, limits, deadline: performance.now() + ALL_SEARCHES_MS };
}

const timeFor = (nodes: number): number => Math.max(LEAST_MS, Math.ceil(nodes / LEAST_NODES_PER_MS));

async function searched({ engine, signal }: ExplainSearch, request: SearchRequest): Promise<Analysis> {
  signal?.throwIfAborted();
  const analysis = await engine.search(request, { signal });
  signal?.throwIfAborted();
  return analysis;
}

/** Where the caller limits the main search by nodes or depth, no search looks at the clock, so the result repeats. */
export function probeOf(search: ExplainSearch): Probe {
  const isTimed = !search.limits || search.limits.movetimeMs !== undefined;
  let isFirst = true;
  return async ({ history, nodes, searchMoves }) => {
    const share = Math.floor(PROBE_SHARE * ((search.deadline ?? Infinity) - performance.now()));
    // The first search finds the threat or scores the move, so it is made however late it is.
    const movetimeMs = Math.min(timeFor(nodes), isFirst ? Math.max(LEAST_MS, share) : share);
    isFirst = false;
    if (movetimeMs < LEAST_USEFUL_MS) return undefined;
    const limits = isTimed ? { nodes, movetimeMs } : { nodes };
    return (await searched(search, { ...history, limits, searchMoves })).lines[0];
  };
}

/** The position after a pass, as one to search. Absent in check, and where the other side would have no move. */
export function historyAfterPass(position: Position): History | undefined {
  const start = passed(position);
  return start && start.legalMoves().length > 0 ? historyFrom(start) : undefined;
}

/** The position must have a legal move, and the limits must let the engine find one. */
export async function gatherEvidence(history: History, search: ExplainSearch): Promise<PositionEvidence> {
  const { limits = { nodes: MAIN_NODES, movetimeMs: timeFor(MAIN_NODES) }, algorithm } = search;
  const analysis = await searched(search, { ...history, limits, algorithm, lines: LINES, fresh: true });
  return evidenceFrom(history, analysis, search);
}

/** What the mover would go on with, if the move got no answer. */
export async function followUpOf(position: Position, move: Move, probe: Probe): Promise<EngineLine | undefined> {
  const history = historyAfterPass(position.play(move));
  return history && probe({ history, nodes: FOLLOW_UP_NODES });
}

/** Taking the man that moved, carrying out the threat, or taking anything else that hangs. */
async function temptationOf(
  history: History,
  { score, moves: [first, reply, ...rest] }: EngineLine,
  afterPass: EngineLine | undefined,
  probe: Probe,
): Promise<PositionEvidence['temptation']> {
  const reached = withMove(history, first as Move);
  const position = currentPosition(reached);
  const legal = position.legalMoves();
  const gain = afterPass ? Math.abs(clampedCentipawns(afterPass.score) - clampedCentipawns(score)) : 0;
  const move =
    legal.find((each) => moveTo(each) === moveTo(first as Move) && exchangeGainOf(position, each) > 0) ??
    legal.find((each) => each === afterPass?.moves[0] && gain >= LEAST_TEMPTING_GAIN) ??
    bestCapture(position)?.move ??
    legal.find((each) => moveTo(each) === moveTo(first as Move) && exchangeGainOf(position, each) === 0);
  if (move !== undefined && move === reply) return { move, answer: { score, moves: rest } };
  if (move === undefined || reply === undefined || moveTo(move) === moveTo(reply)) return undefined;
  if (position.play(move).legalMoves().length === 0) return undefined;
  const answer = await probe({ history: withMove(reached, move), nodes: FOLLOW_UP_NODES });
  return answer && { move, answer };
}

/** As `gatherEvidence`, where the main search has been made. */
export async function evidenceFrom(
  history: History,
  { lines, exact }: Analysis,
  search: ExplainSearch,
): Promise<PositionEvidence> {
  const position = currentPosition(history);
  const [best, ...others] = lines;
  if (best?.moves[0] === undefined) throw new RangeError('An explanation needs a search to depth 1 or more.');
  const [turned, probe] = [historyAfterPass(position), probeOf(search)];
  const afterPass = turned && (await probe({ history: turned, nodes: PASS_NODES }));
  return {
    history,
    lines: [best, ...others],
    isExact: exact,
    afterPass,
    followUp: await followUpOf(position, best.moves[0], probe),
    temptation: await temptationOf(history, best, afterPass, probe),
  };
}
