// The searches behind the explanation of a position. They ask nothing that a UCI engine cannot answer.
import { currentPosition, type History, historyFrom } from '../../../../chess/history';
import type { Move } from '../../../../chess/move';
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

export const MAIN_NODES = 600_000;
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
  const analysis = await searched(search, { ...history, limits, algorithm, lines: LINES, fresh: true });
  return evidenceFrom(history, analysis, search);
}

/** What the mover would go on with, if the move got no answer. */
export async function followUpOf(position: Position, move: Move, probe: Probe): Promise<EngineLine | undefined> {
  const history = historyAfterPass(position.play(move));
  return history && probe({ history, nodes: FOLLOW_UP_NODES });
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
  return {
    history,
    lines: [best, ...others],
    isExact: exact,
    afterPass: turned && (await probe({ history: turned, nodes: PASS_NODES })),
    followUp: await followUpOf(position, best.moves[0], probe),
  };
}
