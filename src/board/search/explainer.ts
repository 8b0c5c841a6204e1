// The Explanation tab: how the board's position stands, and what is right or wrong with the move that led to it.
import { LRUCache } from 'lru-cache';
import {
  evidenceFrom,
  gatherEvidence,
  MAIN_NODES,
  type PositionEvidence,
  probeOf,
} from '../../analysis/explain/position/explanation/evidence';
import { explainPosition } from '../../analysis/explain/position/explanation/explain';
import { whyNot } from '../../analysis/explain/position/explanation/why-not';
import type { MoveReport } from '../../analysis/report';
import { makeFen } from '../../chess/fen/fen';
import type { History } from '../../chess/history';
import { NULL_MOVE } from '../../chess/move';
import { describeOutcome, outcomeOf } from '../../chess/outcome';
import type { Analysis, Engine } from '../../engine/engine';
import { ReplaceableEngine } from '../../engine/replaceable-engine';
import { delay } from '../../text/steps';
import { historyOf, isExploring, lastMoveOf, type Place, positionOf, step } from '../place';
import type { ExplanationRow, ExplanationView } from '../protocol';
import { moveRow, positionRows, waitingRow } from '../view/explanation';
import { writerFor } from '../view/notation';

/** Stepping through a game starts no search at the moves that it passes. */
const REST_MS = 120;

const KEPT_POSITIONS = 200;

export interface ExplanationQuery {
  readonly positionId: number;
  readonly place: Place;
  /** What the game's review says of the last move. Its verdict stands, so that the two never disagree. */
  readonly reviewed?: MoveReport;
}

/** With the last move even where it cannot repeat, since that tells a recapture from a gain. */
function historyAt(place: Place): History {
  const [history, last] = [historyOf(place), lastMoveOf(place)];
  return history.moves.length === 0 && last ? { start: last.before, moves: [last.move] } : history;
}

const keyOf = ({ start, moves }: History): string => `${makeFen(start)} ${moves}`;

/** Keeps the tab on the board's position, with an engine of its own that rests while the tab is hidden. */
export class Explainer {
  private readonly engine: ReplaceableEngine;
  private readonly known = new LRUCache<string, PositionEvidence>({ max: KEPT_POSITIONS });
  private running?: { readonly query: ExplanationQuery; readonly stop: AbortController };
  private shown?: ExplanationView;
  private adopted?: Analysis;

  constructor(
    createEngine: () => Engine,
    private readonly onChange: () => void,
  ) {
    this.engine = new ReplaceableEngine(createEngine);
  }

  follow(query: ExplanationQuery | undefined): void {
    const old = this.running?.query;
    if (old?.positionId === query?.positionId && old?.reviewed?.reason?.text === query?.reviewed?.reason?.text) return;
    this.running?.stop.abort();
    this.running = query && { query, stop: new AbortController() };
    this.shown = this.adopted = undefined;
    if (this.running) void this.explain(this.running.query, this.running.stop.signal);
  }

  /** Takes the finished search of the engine panel, where that went further and prefers another move. */
  adopt(analysis: Analysis | undefined): void {
    const { query, stop } = this.running ?? {};
    if (!query || !analysis?.lines[0] || analysis === this.adopted || analysis.nodes <= MAIN_NODES) return;
    if (analysis.lines[0].moves[0] === this.known.get(keyOf(historyAt(query.place)))?.lines[0].moves[0]) return;
    stop?.abort();
    this.adopted = analysis;
    this.running = { query, stop: new AbortController() };
    void this.explain(query, this.running.stop.signal, analysis);
  }

  view(): ExplanationView | null {
    return this.shown ?? null;
  }

  /** For when the engine or its settings have changed. */
  restart(): void {
    this.follow(undefined);
    this.known.clear();
    void this.engine.replace();
  }

  dispose(): void {
    this.follow(undefined);
    void this.engine.dispose();
  }

  private async explain(
    { positionId, place, reviewed }: ExplanationQuery,
    signal: AbortSignal,
    deeper?: Analysis,
  ): Promise<void> {
    const write = writerFor(place);
    const search = { engine: this.engine, signal };
    const evidenceAt = async (at: Place): Promise<PositionEvidence> => {
      const history = historyAt(at);
      const evidence =
        deeper && at === place
          ? await evidenceFrom(history, deeper, search)
          : (this.known.get(keyOf(history)) ?? (await gatherEvidence(history, search)));
      this.known.set(keyOf(history), evidence);
      return evidence;
    };
    const played = lastMoveOf(place);
    const last = played?.move === NULL_MOVE ? undefined : played;
    let move = this.shown?.move ?? (last && waitingRow(write(last.before, [last.move])));
    let rows: readonly ExplanationRow[] = this.shown?.rows ?? [waitingRow('Position')];
    const show = (error?: string): void => {
      if (signal.aborted) return;
      this.shown = { positionId, move, rows, error };
      this.onChange();
    };

    const explainMove = async (): Promise<void> => {
      if (!last || move?.text) return;
      const { verdict, reason, score } = reviewed ?? {};
      const answer =
        reason && score
          ? { score, verdict, reason }
          : await whyNot(await evidenceAt(step(place, 'back')), last.move, write, probeOf(search));
      move = moveRow(last, score ? { ...answer, verdict } : answer, write);
      show();
    };
    const explainHere = async (): Promise<void> => {
      const ending = outcomeOf(positionOf(place));
      rows =
        ending && ending.reason !== 'fifty-moves'
          ? [{ label: 'Position', text: `${describeOutcome(ending)}.`, shapes: [] }]
          : positionRows(explainPosition(await evidenceAt(place), write));
      show();
    };

    show();
    try {
      await delay(REST_MS);
      // Whoever tries a move of their own wants to hear about that first.
      for (const part of isExploring(place) ? [explainMove, explainHere] : [explainHere, explainMove]) await part();
    } catch (error) {
      show((error as Error).message);
    }
  }
}
