// One game as one player lived it: the errors, the clock, and where the points went.

import { readMarked } from '../../analysis/annotate/notes';
import { ideaOf } from '../../analysis/explain/comment';
import { explainError } from '../../analysis/explain/explain';
import { asNumbered, lineWriterFor } from '../../analysis/explain/numbering';
import type { Reason } from '../../analysis/explain/reason';
import type { Phase } from '../../analysis/phase';
import type { MoveReport } from '../../analysis/report';
import { LEAST_DROPS, VERDICT_GLYPHS, type Verdict } from '../../analysis/verdict';
import { historyFrom } from '../../chess/history';
import type { Move } from '../../chess/move';
import type { Letters } from '../../chess/notation/letters';
import { makeNumberedLine } from '../../chess/notation/san';
import { openingAlong } from '../../chess/openings';
import { outcomeOf } from '../../chess/outcome';
import { type Color, opposite } from '../../chess/piece';
import type { Position } from '../../chess/position';
import { type Score, scoreFor, winPercent } from '../../chess/score';
import type { Game } from '../../pgn/game';
import { knownTag } from '../../pgn/tree';
import { sumOf } from '../../text/aggregate';
import { locatorFor } from '../../text/line-column';
import { type GameHeader, headerOf } from '../header';
import { identityOf } from './choose';
import { type MoveTime, type Pace, paceOf, type Speed, timesOf } from './clocks';
import { type FilePlace, placeIn, type ReviewedGame } from './reviews';

export interface GameFacts extends FilePlace {
  /** The player's, as this game spells it. */
  readonly name: string;
  readonly opponent: string;
  readonly color: Color;
  /** The player's points. Absent for a game with no result. */
  readonly score?: number;
  /** As in `GameHeader`. */
  readonly date: string;
  /** Without its variation: "Sicilian Defense". */
  readonly opening?: string;
  readonly speed?: Speed;
  readonly accuracy?: number;
}

type Motif = Pick<Reason, 'kind' | 'direction'>;
type Cause = Pick<NotedMove, 'motif' | 'reply'>;

/** A move of the player's that a figure leads to. */
export interface NotedMove extends FilePlace, MoveTime {
  readonly game: GameFacts;
  /** From 1. */
  readonly ply: number;
  /** Before the move, which it numbers as the file does. */
  readonly position: Position;
  readonly move: Move;
  readonly letters: Letters;
  /** What there is to say of it, to follow the move: "allows a fork". May be empty. */
  readonly idea: string;
  readonly phase: Phase;
  readonly verdict?: Verdict;
  readonly better?: Move;
  readonly motif?: Motif;
  /** The answer that punishes it, where it allows something. */
  readonly reply?: Move;
  /** The share of a point by which it lowered the player's chances. */
  readonly drop: number;
  /** Its part of the points that the game cost. */
  readonly points: number;
}

export interface PlayedGame {
  readonly facts: GameFacts;
  /** By which the game is found again after an edit. */
  readonly identity: number;
  /** Sorts games by when they were played. */
  readonly time: string;
  readonly isAnnotated: boolean;
  readonly moves: readonly (MoveTime & { readonly phase: Phase })[];
  readonly phaseAccuracy: Partial<Record<Phase, number>>;
  readonly errors: readonly NotedMove[];
  /** The worst error, or else the last move. */
  readonly keyMove: NotedMove;
  readonly wasWinning: boolean;
  readonly wasLost: boolean;
  /** Where a winning position was let go for good. */
  readonly thrownWin?: NotedMove;
  /** The last move in a lost position, in a game that was not lost. */
  readonly savedLoss?: NotedMove;
  /** The last move of a game that was lost off the board, in a position that could still be played. */
  readonly earlyEnd?: NotedMove & { readonly isOnTime: boolean };
}

/** Chances run from 0 to 1, as points do. These are those of +3 and of -1.5. */
export const WINNING = winPercent({ cp: 300 }) / 100;
const PLAYABLE = winPercent({ cp: -150 }) / 100;

/** What a verdict proves, in points, where the file lacks a score. */
const leastDrop = (verdict: Verdict): number => LEAST_DROPS[verdict] / 2;

const CONTINUATION_PLIES = 10;

/** Shared, as there is one for each move of each game with no clocks. */
const UNTIMED = {
  opening: { phase: 'opening' },
  middlegame: { phase: 'middlegame' },
  endgame: { phase: 'endgame' },
} as const;

const chancesOf = (color: Color, score: Score | undefined): number =>
  score ? winPercent(scoreFor(color, score)) / 100 : Number.NaN;

/** A move with the mover's chances on either side of it. Unknown chances are NaN, which passes no comparison. */
interface OwnMove extends MoveTime {
  readonly report: MoveReport;
  readonly from: number;
  readonly to: number;
  readonly drop: number;
}

/** Absent if the player made no move. Someone who played both sides is taken as White. */
export async function playedGame(reviewed: ReviewedGame): Promise<PlayedGame | undefined> {
  const { source, game, report } = reviewed;
  const [color = 'white'] = source.sides;
  const [header, pace] = [headerOf(game), paceOf(game)];
  const facts = factsOf(reviewed, color, header, pace);
  const own = ownMoves(reviewed, color, pace);
  const last = own.at(-1);
  if (!last) return undefined;

  const lostPoints = 1 - (facts.score ?? 1);
  const finalChances = chancesAtEnd(reviewed, color);
  const endingDrop = facts.score === 0 && finalChances >= PLAYABLE ? finalChances : 0;
  // A game can swing many times, yet it costs only the points that it did not bring. Its errors share those.
  const drops = sumOf(own, ({ drop }) => drop) + endingDrop;
  const scale = drops > lostPoints ? lostPoints / drops : 1;

  const locate = locatorFor(source.text, source);
  // Written out field by field, as objects that are made by spreading are several times slower to make and to read.
  const note = (own: OwnMove, idea: string, drop: number, points: number, cause?: Cause): NotedMove => {
    const { node, ply, phase, verdict, better } = own.report;
    const { line, column } = locate(node.start);
    return {
      file: source.file,
      line,
      column,
      game: facts,
      ply,
      phase,
      verdict,
      left: own.left,
      spent: own.spent,
      position: asNumbered(game, node),
      move: node.move,
      letters: game.letters,
      idea,
      better: better?.[0],
      motif: cause?.motif,
      reply: cause?.reply,
      drop,
      points,
    };
  };
  const errors: NotedMove[] = [];
  for (const move of own) {
    if (!move.report.verdict) continue;
    const reason = move.report.reason ?? (await reasonFromLines(game, report.moves, move.report));
    const motif = reason && { kind: reason.kind, direction: reason.direction };
    const isGuess = reason?.kind === 'evaluation' && !move.report.reason;
    const reply = reason?.direction === 'allows' ? reason.line?.[1] : undefined;
    errors.push(note(move, motif && !isGuess ? ideaOf(motif) : '', move.drop, move.drop * scale, { motif, reply }));
  }
  const errorAt = (move: OwnMove): NotedMove | undefined => errors.find(({ ply }) => ply === move.report.ply);

  // A chance that came and went unseen within one move was missed, and never held.
  const wasWinning = own.some(({ from, to }) => from >= WINNING && to >= WINNING);
  const wasLost = own.some(({ from, to }) => from <= 1 - WINNING && to <= 1 - WINNING);
  const slip = own.findLast(({ from }) => from >= WINNING);
  const lowPoint = own.findLast(({ to }) => to <= 1 - WINNING);
  const isOnTime = /time forfeit|on time|timeout/i.test(knownTag(game, 'Termination') ?? '');
  const endWords = isOnTime ? 'was the last move before the flag fell' : 'was the last move';
  const end = (points: number): NotedMove => note(last, endWords, endingDrop, points, errorAt(last));
  const letGo = (move: OwnMove): NotedMove =>
    note(move, errorAt(move)?.idea ?? '', move.drop, lostPoints, errorAt(move));
  const { opening, middlegame, endgame } = report[color].phases;
  return {
    facts,
    identity: identityOf(game, header),
    time: timeOfPlay(game, facts),
    isAnnotated: source.isAnnotated,
    moves: own.map(({ report: { phase }, left, spent }) =>
      left === undefined && spent === undefined ? UNTIMED[phase] : { phase, left, spent },
    ),
    phaseAccuracy: { opening: opening.accuracy, middlegame: middlegame.accuracy, endgame: endgame.accuracy },
    errors,
    keyMove: errors.toSorted((one, other) => other.drop - one.drop)[0] ?? end(endingDrop * scale),
    wasWinning,
    wasLost,
    thrownWin:
      wasWinning && slip && lostPoints > 0 ? (finalChances >= WINNING ? end(lostPoints) : letGo(slip)) : undefined,
    savedLoss:
      wasLost && lowPoint && facts.score
        ? note(lowPoint, 'was the last move in a lost position', 0, 0, errorAt(lowPoint))
        : undefined,
    earlyEnd: endingDrop > 0 ? Object.assign(end(endingDrop * scale), { isOnTime }) : undefined,
  };
}

/** With its number and its glyph: `14... Qd2??`. */
export const writtenMove = ({ position, move, letters, verdict }: NotedMove): string =>
  makeNumberedLine(position, [move], letters) + (verdict ? VERDICT_GLYPHS[verdict].symbol : '');

function factsOf({ source, game, report }: ReviewedGame, color: Color, header: GameHeader, { speed }: Pace): GameFacts {
  const { file, line, column } = placeIn(source, game.tags[0]?.start ?? game.mainLine.start);
  const whiteScore = { '1-0': 1, '1/2-1/2': 0.5, '0-1': 0, '*': undefined }[header.result];
  const opening = game.start && openingAlong(game.start, game.mainLine.moves)?.name;
  return {
    file,
    line,
    column,
    name: header[color],
    opponent: header[opposite(color)],
    color,
    score: whiteScore === undefined || color === 'white' ? whiteScore : 1 - whiteScore,
    date: header.date,
    opening: opening?.replace(/[:,].*/, ''),
    speed,
    accuracy: report[color].accuracy ?? readMarked(game)?.judged?.[color]?.accuracy,
  };
}

function timeOfPlay(game: Game, { date }: GameFacts): string {
  const clock = ['UTCTime', 'Time', 'StartTime', 'EndTime'].map((name) => knownTag(game, name)).find(Boolean) ?? '';
  // The day and the hour must be of one time zone.
  const day = (knownTag(game, 'UTCTime') && knownTag(game, 'UTCDate')?.replaceAll('.', '-')) || date;
  return `${day} ${clock.replace(/^\d:/, '0$&')}`;
}

function ownMoves({ game, report }: ReviewedGame, color: Color, pace: Pace): OwnMove[] {
  const moves = report.moves.filter((move) => move.color === color);
  const nodes = moves.map(({ node }) => node);
  const times = timesOf(game, nodes, pace);
  return moves.map((move, index) => {
    const from = chancesOf(color, move.before);
    const to = chancesOf(color, move.rivalScore ?? move.score);
    const drop = move.verdict ? Math.max(0, Number.isNaN(from - to) ? leastDrop(move.verdict) : from - to) : 0;
    return { report: move, left: times[index]?.left, spent: times[index]?.spent, from, to, drop };
  });
}

/** NaN where the game ended by the rules, or could not be read to its end. */
function chancesAtEnd({ game, report }: ReviewedGame, color: Color): number {
  const last = report.moves.at(-1);
  return !last || game.mainLine.unread || outcomeOf(last.node.after) ? Number.NaN : chancesOf(color, last.score);
}

/**
 * Other programs give scores and better lines, but no reasons. The lines can be explained with no search: the reply to
 * an error is what was played, up to the next error, and from there that one's better line.
 */
async function reasonFromLines(
  game: Game,
  moves: readonly MoveReport[],
  { node, ply, color, before, score, better }: MoveReport,
): Promise<(Motif & Partial<Pick<Reason, 'line'>>) | undefined> {
  if (!before || !score) return undefined;
  const [from, to] = [scoreFor(color, before), scoreFor(color, score)];
  if ('mate' in to && to.mate < 0) return { kind: 'mate', direction: 'allows' };
  if ('mate' in from && from.mate > 0) return { kind: 'mate', direction: 'misses' };
  if (!better) return undefined;
  const following = moves.slice(ply, ply + CONTINUATION_PLIES);
  const nextError = following.find(({ verdict }) => verdict);
  const sound = following.filter((each) => each.ply < (nextError?.ply ?? Infinity)).map((each) => each.node.move);
  const evidence = {
    history: historyFrom(node.before),
    move: node.move,
    before: { score: before, moves: better },
    after: { score, moves: [...sound, ...(nextError?.better ?? [])] },
    write: lineWriterFor(game, node),
  };
  return (await explainError(evidence, async () => undefined)).reason;
}
