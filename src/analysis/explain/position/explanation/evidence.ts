// The searches behind the explanation of a position. They ask nothing that a UCI engine cannot answer.
import { currentPosition, type History, historyFrom } from '../../../../chess/history';
import type { Position } from '../../../../chess/position';
import type { Analysis, Engine, EngineLine, Limits, SearchRequest } from '../../../../engine/engine';
import { passed } from '../../geometry';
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
}

export interface ExplainSearch extends Pick<SearchRequest, 'algorithm'> {
  readonly engine: Pick<Engine, 'search'>;
  /** For the main search. The others are fixed. */
  readonly limits?: Limits;
  /** Ends the search under way, and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

const MAIN_NODES = 600_000;
const PASS_NODES = 80_000;
const FOLLOW_UP_NODES = 40_000;

/** Plans are what these many lines agree on. */
const LINES = 3;

/** A search that visits fewer nodes in a millisecond is cut short, so that a slow engine answers in time too. */
const LEAST_NODES_PER_MS = 500;
const LEAST_MS = 50;

const limitsFor = (nodes: number): Limits => ({
  nodes,
  movetimeMs: Math.max(LEAST_MS, Math.ceil(nodes / LEAST_NODES_PER_MS)),
});

async function searched({ engine, signal }: ExplainSearch, request: SearchRequest): Promise<Analysis> {
  signal?.throwIfAborted();
  const analysis = await engine.search(request, { signal });
  signal?.throwIfAborted();
  return analysis;
}

/** Where the caller limits the main search by nodes or depth, no search looks at the clock, so the result repeats. */
export const probeOf =
  (search: ExplainSearch): Probe =>
  async ({ history, nodes, searchMoves }) => {
    const isTimed = !search.limits || search.limits.movetimeMs !== undefined;
    return (await searched(search, { ...history, limits: isTimed ? limitsFor(nodes) : { nodes }, searchMoves }))
      .lines[0];
  };

/** The position after a pass, as one to search. Absent in check, and where the other side would have no move. */
export function historyAfterPass(position: Position): History | undefined {
  const start = passed(position);
  return start && start.legalMoves().length > 0 ? historyFrom(start) : undefined;
}

/** The position must have a legal move, and the limits must let the engine find one. */
export async function gatherEvidence(history: History, search: ExplainSearch): Promise<PositionEvidence> {
  const { limits = limitsFor(MAIN_NODES), algorithm } = search;
  const position = currentPosition(history);
  const { lines, exact } = await searched(search, { ...history, limits, algorithm, lines: LINES, fresh: true });
  const [best, ...others] = lines;
  if (best?.moves[0] === undefined) throw new RangeError('An explanation needs a search to depth 1 or more.');
  const afterPassIn = async (reached: Position, nodes: number): Promise<EngineLine | undefined> => {
    const turned = historyAfterPass(reached);
    return turned && probeOf(search)({ history: turned, nodes });
  };
  return {
    history,
    lines: [best, ...others],
    isExact: exact,
    afterPass: await afterPassIn(position, PASS_NODES),
    followUp: await afterPassIn(position.play(best.moves[0]), FOLLOW_UP_NODES),
  };
}
