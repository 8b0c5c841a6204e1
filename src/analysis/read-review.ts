// A review from what a game's text already says, with no search.

import type { Move } from '../chess/move';
import { readMove } from '../chess/notation/read-move';
import { hasWords } from '../pgn/commands';
import { wordsOf } from '../pgn/edit/comments';
import type { Game, MoveNode } from '../pgn/game';
import { type StoredScores, storedScores } from '../pgn/stored-scores';
import { type Marked, readMarked } from './annotate/notes';
import { isCheckmate } from './explain/geometry';
import type { Praise, Reason } from './explain/reason';
import { restorePraise, restoreReason } from './explain/restore';
import { unpackPoint } from './explain/token';
import { type Phase, phaseOf } from './phase';
import type { GameReview, MoveReview } from './review';
import { isUsualStart, judgeMove, START_SCORE, VERDICTS, type Verdict } from './verdict';

/** What is known of a move of the game as it stands now. */
export interface MoveReport extends Omit<MoveReview, 'key'> {
  /** From 1, whichever side moves first. */
  readonly ply: number;
  readonly node: MoveNode;
}

/** A review of the main line as it stands now. */
export interface CurrentReview extends Omit<GameReview, 'moves' | 'variations'> {
  readonly moves: readonly MoveReport[];
}

/** As Plyline and Lichess word a verdict: "Blunder. ... Rc8 was best." */
const VERDICT_WORD = /\b(Inaccuracy|Mistake|Blunder)\. .*was best\./;
const BEST_MOVE = /(?<!\S)(\S+) was best\./;

/** Judges the main line by its scores. Reasons, better lines and praise come from an earlier annotation. */
export function readReview(game: Game, stored: StoredScores = storedScores(game)): CurrentReview {
  const nodes = game.mainLine.moves;
  const start = game.start && isUsualStart(game.start) ? START_SCORE : stored.start;
  // Only the last move can mate.
  const scores = nodes.map((node) =>
    node === nodes.at(-1) && isCheckmate(node.after) ? undefined : stored.byMove.get(node),
  );
  const isEngineMatch = scores.some((each) => each?.engine);
  const points = new Points(game);
  let phase: Phase | undefined;
  const moves = nodes.map((node, index): MoveReport => {
    const before = index === 0 ? start : scores[index - 1]?.score;
    const score = scores[index]?.score;
    // Two engines can differ for a whole game. So the opponent's alone is the judge, by its scores before and after.
    const rivalScore = scores[index + 1]?.engine && scores[index + 1]?.score;
    const after = rivalScore ?? score;
    const verdict = before && after ? judgeMove(node, before, after) : wordedVerdict(node);
    phase = phaseOf(node.before, phase);
    const color = node.before.turn;
    const praise = verdict || !hasWords(node) ? undefined : points.praise(node);
    const move = { ply: index + 1, node, color, phase, before, score, rivalScore, verdict, praise };
    return verdict ? Object.assign(new OnDemand(points, node), move) : move;
  });
  return { source: 'text', isEngineMatch, start, moves };
}

/**
 * A better line and a reason cost more than all else, and a report of many games shows few. So they are read on demand.
 * The getters are the object's own, so that a copy has them. They are shared, as one that held its game would keep that
 * from the cheap kind of garbage collection.
 */
class OnDemand {
  private static readonly getters: PropertyDescriptorMap = {
    better: {
      enumerable: true,
      get(this: OnDemand) {
        this.#better ??= this.#points.betterLine(this.#node);
        return this.#better;
      },
    },
    reason: {
      enumerable: true,
      get(this: OnDemand) {
        this.#reason ??= this.#points.reason(this.#node);
        return this.#reason;
      },
    },
  };
  readonly #points: Points;
  readonly #node: MoveNode;
  #better: MoveReport['better'];
  #reason: MoveReport['reason'];

  constructor(points: Points, node: MoveNode) {
    this.#points = points;
    this.#node = node;
    Object.defineProperties(this, OnDemand.getters);
  }
}

/** What an annotation found on each move: from its mark, or else from the lines that it wrote. */
class Points {
  private marked: Marked | false | undefined;

  constructor(private readonly game: Game) {}

  praise(node: MoveNode): Praise | undefined {
    const point = this.inMark(node) ?? (this.marked ? undefined : restorePraise(node));
    return point && !('direction' in point) ? point : undefined;
  }

  reason(node: MoveNode): Reason | undefined {
    const point =
      this.inMark(node) ?? (this.marked ? undefined : restoreReason(this.game, node, this.betterLine(node)));
    return point && 'direction' in point ? point : undefined;
  }

  betterLine(node: MoveNode): Move[] | undefined {
    return betterLineIn(this.game, node);
  }

  /** Where the user has changed Plyline's words, theirs go with it. */
  private inMark(node: MoveNode): Reason | Praise | undefined {
    this.marked ??= readMarked(this.game) ?? false;
    const note = this.marked ? this.marked.notes.get(node) : undefined;
    const words = note && (note.words ?? wordsOf(node));
    return words ? unpackPoint(node.before, note.token, words) : undefined;
  }
}

function wordedVerdict(node: MoveNode): Verdict | undefined {
  const word = hasWords(node) && VERDICT_WORD.exec(wordsOf(node))?.[1]?.toLowerCase();
  return VERDICTS.find((verdict) => verdict === word);
}

/** An author's variation may well show a worse move, so only the one that the comment calls best counts. */
function betterLineIn({ letters }: Game, node: MoveNode): Move[] | undefined {
  const name = BEST_MOVE.exec(wordsOf(node))?.[1];
  const best = name === undefined ? undefined : readMove(node.before, name, { letters });
  if (!best || 'error' in best || best.move === node.move) return undefined;
  const variation = node.variations.findLast(({ moves }) => moves[0]?.move === best.move);
  return variation?.moves.map(({ move }) => move) ?? [best.move];
}
