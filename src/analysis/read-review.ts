// A review from what a game's text already says, with no search.

import type { Move } from '../chess/move';
import { readMove } from '../chess/notation/read-move';
import type { Color } from '../chess/piece';
import type { Score } from '../chess/score';
import { hasWords } from '../pgn/commands';
import { wordsOf } from '../pgn/edit/comments';
import type { Game, MoveNode } from '../pgn/game';
import { type StoredScores, storedScores } from '../pgn/stored-scores';
import { type Marked, readMarked } from './annotate/notes';
import { isCheckmate } from './explain/geometry';
import type { Praise, Reason } from './explain/reason';
import { restorePraise, restoreReason } from './explain/restore';
import { type Judgement, unpackJudgement, unpackPoint } from './explain/token';
import { type Phase, phaseOf } from './phase';
import type { GameReview, MoveReview } from './review';
import { isUsualStart, judgeMove, START_SCORE, VERDICTS, type Verdict } from './verdict';

/** What is known of a move of the game as it stands now. Some fields are getters, which a spread would lose. */
export interface MoveReport extends Omit<MoveReview, 'key'> {
  /** From 1, whichever side moves first. */
  readonly ply: number;
  readonly node: MoveNode;
}

/** A review of the main line as it stands now. */
export interface CurrentReview extends Omit<GameReview, 'moves' | 'variations'> {
  readonly moves: readonly MoveReport[];
}

/** Judges the main line by its scores. Reasons, better lines and praise come from an earlier annotation. */
export function readReview(game: Game, stored: StoredScores = storedScores(game)): CurrentReview {
  const nodes = game.mainLine.moves;
  const start = game.start && isUsualStart(game.start) ? START_SCORE : stored.start;
  const scores = nodes.map((node) => stored.byMove.get(node));
  const last = nodes.at(-1);
  if (last && isCheckmate(last.after)) scores.pop();
  const annotation = new Annotation(game);
  let phase: Phase | undefined;
  const moves = nodes.map((node, index) => {
    const before = index === 0 ? start : scores[index - 1]?.score;
    // Two engines can differ for a whole game. So the opponent's alone is the judge, by its scores before and after.
    const rivalScore = scores[index + 1]?.engine && scores[index + 1]?.score;
    phase = phaseOf(node.before, phase);
    return new ReadMove(annotation, node, phase, before, scores[index]?.score, rivalScore);
  });
  return { source: 'text', isEngineMatch: scores.some((each) => each?.engine), start, moves };
}

/** A better line and a reason cost more than all else, and a report of many games shows few. So they are read on demand. */
class ReadMove implements MoveReport {
  readonly ply: number;
  readonly color: Color;
  readonly verdict: Verdict | undefined;
  readonly praise: Praise | undefined;
  private knownReason: Reason | undefined;

  constructor(
    private readonly annotation: Annotation,
    readonly node: MoveNode,
    readonly phase: Phase,
    readonly before: Score | undefined,
    readonly score: Score | undefined,
    readonly rivalScore: Score | undefined,
  ) {
    const after = rivalScore ?? score;
    this.ply = node.index + 1;
    this.color = node.before.turn;
    this.verdict = before && after ? judgeMove(node, before, after) : annotation.judgement(node)?.verdict;
    this.praise = this.verdict ? undefined : annotation.praise(node);
  }

  get better(): Move[] | undefined {
    return this.verdict && this.annotation.betterLine(this.node);
  }

  get reason(): Reason | undefined {
    this.knownReason ??= this.verdict && this.annotation.reason(this.node);
    return this.knownReason;
  }
}

/** Verdicts that exist only as words: Lichess's, and those under marks 1 and 2, with a reason between the sentences. */
const LICHESS_VERDICT = /\b(Inaccuracy|Mistake|Blunder|now unavoidable|checkmate sequence)\. (\S+) was best\./;
const EARLY_VERDICT = /\b(Inaccuracy|Mistake|Blunder|now unavoidable|checkmate sequence)\. (?:.*? )??(\S+) was best\./;
const EARLY_MARK = /\[(?:Plyline\s+"2:|%pl\s)/;

/** What an annotation found on each move. Nobody else's words count, whatever they say. */
class Annotation {
  private readonly isEarly: boolean;
  private readonly notes: Marked['notes'] | undefined;

  constructor(private readonly game: Game) {
    this.notes = game.text.includes('"3:') ? readMarked(game)?.notes : undefined;
    this.isEarly = !this.notes && EARLY_MARK.test(game.text);
  }

  praise(node: MoveNode): Praise | undefined {
    const point = this.isEarly && hasWords(node) ? restorePraise(node) : this.inMark(node);
    return point && !('direction' in point) ? point : undefined;
  }

  reason(node: MoveNode): Reason | undefined {
    const point = this.isEarly ? restoreReason(this.game, node, this.betterLine(node)) : this.inMark(node);
    return point && 'direction' in point ? point : undefined;
  }

  /** An author's variation may well show a worse move, so only the one that was called best counts. */
  betterLine(node: MoveNode): Move[] | undefined {
    const best = this.judgement(node)?.best;
    if (best === undefined || best === node.move) return undefined;
    const variation = node.variations.findLast(({ moves }) => moves[0]?.move === best);
    return variation?.moves.map(({ move }) => move) ?? [best];
  }

  judgement(node: MoveNode): Partial<Judgement> | undefined {
    if (!hasWords(node)) return undefined;
    const marked = unpackJudgement(node.before, this.notes?.get(node)?.token ?? '');
    const [, word, name] = (!marked && (this.isEarly ? EARLY_VERDICT : LICHESS_VERDICT).exec(wordsOf(node))) || [];
    if (!name) return marked;
    const read = readMove(node.before, name, { letters: this.game.letters });
    const verdict = VERDICTS.find((each) => each === word?.toLowerCase());
    return { verdict, best: 'move' in read ? read.move : undefined };
  }

  /** Where the user has changed Plyline's words, theirs go with it. */
  private inMark(node: MoveNode): Reason | Praise | undefined {
    const note = this.notes?.get(node);
    const words = note && (note.words ?? wordsOf(node));
    return words ? unpackPoint(node.before, note.token, words) : undefined;
  }
}
