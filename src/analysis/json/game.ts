// A judged game as plain data: what `report --json` and `review --json` print, and what the library returns.

import { makeFen } from '../../chess/fen/fen';
import { makeSan, makeSanLine } from '../../chess/notation/san';
import { type Color, sideName } from '../../chess/piece';
import type { Position } from '../../chess/position';
import type { Score } from '../../chess/score';
import type { Game } from '../../pgn/game';
import { knownTag, tagValues } from '../../pgn/tree';
import type { Figures } from '../accuracy';
import type { Praise, Reason } from '../explain/reason';
import { PHASES, type Phase } from '../phase';
import type { GameReport, MoveReport } from '../report';
import { describeOpening, type TurningPoint, turningPoints } from '../summary';
import type { Verdict } from '../verdict';

export interface FiguresResult {
  /** In percent. Null where too few moves have a score. */
  readonly accuracy: number | null;
  /** The average loss in centipawns. */
  readonly acpl: number | null;
  readonly counts: Readonly<Record<Verdict, number>>;
}

export interface PlayerResult extends FiguresResult {
  readonly name?: string;
  /** Those in which the player moved. */
  readonly phases: Readonly<Partial<Record<Phase, FiguresResult>>>;
}

export interface Explanation<Kind> {
  readonly kind: Kind;
  readonly text: string;
  /** The line that shows it, from the position before the move. */
  readonly san: readonly string[];
}

export interface ReasonResult extends Explanation<Reason['kind']> {
  /** The kinds of all the facts that hold, with `kind` first. */
  readonly motifs: readonly Reason['kind'][];
  /** The net pawns that `text` says are lost or missed. */
  readonly material?: number;
}

/** `before` is the position in which the move was played. */
export function reasonResult(before: Position, { kind, text, line, motifs = [kind], material }: Reason): ReasonResult {
  return { kind, text, san: makeSanLine(before, line), motifs, material };
}

/** The fields from `fen` on come only from a search. */
export interface MoveResult {
  readonly ply: number;
  readonly san: string;
  /** After the move, from White's side. A mating move has none. */
  readonly score?: Score;
  /** In an engine match, the other engine's score. */
  readonly rivalScore?: Score;
  readonly verdict?: Verdict;
  /** Before the move. */
  readonly fen?: string;
  readonly phase?: Phase;
  readonly praise?: Explanation<Praise['kind']>;
  /** The better line, from `fen`. */
  readonly best?: readonly string[];
  readonly reason?: ReasonResult;
}

export interface GameResult {
  /** Only from a search. */
  readonly tags?: Readonly<Record<string, string>>;
  readonly opening?: string;
  /** Those that were judged. */
  readonly sides: readonly Color[];
  readonly engineMatch?: true;
  readonly white: PlayerResult;
  readonly black: PlayerResult;
  readonly start?: Score;
  readonly turningPoints: readonly TurningPoint[];
  readonly moves: readonly MoveResult[];
}

export function figuresResult({ accuracy, acpl, counts }: Figures): FiguresResult {
  return {
    accuracy: accuracy === undefined ? null : Math.round(accuracy * 10) / 10,
    acpl: acpl === undefined ? null : Math.round(acpl),
    counts,
  };
}

export function gameResult(game: Game, report: GameReport, sides: readonly Color[]): GameResult {
  const isSearched = report.source === 'search';

  const player = (color: Color): PlayerResult => {
    const played = PHASES.filter((phase) => report.moves.some((move) => move.color === color && move.phase === phase));
    const phases = Object.fromEntries(played.map((phase) => [phase, figuresResult(report[color].phases[phase])]));
    return { name: knownTag(game, sideName(color)), ...figuresResult(report[color]), phases };
  };
  return {
    tags: isSearched ? tagValues(game.tags) : undefined,
    opening: describeOpening(game),
    sides,
    engineMatch: report.isEngineMatch || undefined,
    white: player('white'),
    black: player('black'),
    start: report.start,
    turningPoints: turningPoints(game, report),
    moves: report.moves.map((move) => {
      const { ply, node, score, rivalScore, verdict } = move;
      const facts = { ply, san: makeSan(node.before, node.move), score, rivalScore, verdict };
      return isSearched ? { ...facts, ...searchedFields(move) } : facts;
    }),
  };
}

function searchedFields({ node: { before }, phase, praise, better, reason }: MoveReport): Partial<MoveResult> {
  return {
    fen: makeFen(before),
    phase,
    praise: praise && { kind: praise.kind, text: praise.text, san: makeSanLine(before, praise.line) },
    best: better && makeSanLine(before, better),
    reason: reason && reasonResult(before, reason),
  };
}
