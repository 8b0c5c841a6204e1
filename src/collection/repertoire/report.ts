// What is wrong with a repertoire, and how games met it. Every row names one move, and says where that leads.

import type { MoveReview } from '../../analysis/review';
import type { History } from '../../chess/history';
import type { Move } from '../../chess/move';
import type { Color } from '../../chess/piece';
import { Position } from '../../chess/position';
import type { Departure } from '../collection';
import type { Comparison, Played } from './compare';
import type { Verdicts } from './errors';
import { lineOf, type MoveRoute, type Repertoire, type Route, whoLeft } from './repertoire';

export interface Row {
  /** Up to the move. */
  readonly before: History;
  readonly position: Position;
  readonly move: Move;
  /** The move itself where the repertoire has it, or else the move before. Absent for a move of games alone. */
  readonly route?: Route;
}

export interface PlayedRow extends Row {
  readonly played: Played;
}

export interface ErrorRow extends Row {
  readonly review: MoveReview;
}

export interface DepartureRow extends PlayedRow {
  readonly by: Departure['by'];
  readonly prepared: readonly Move[];
}

export interface ReplyRow extends PlayedRow {
  /** The repertoire's moves after it. */
  readonly answers: readonly Move[];
  /** The repertoire has no other reply here, so its line simply ends. */
  readonly endsLine: boolean;
}

export interface OpponentReport {
  readonly name: string;
  readonly games: number;
  readonly lines: readonly ReplyRow[];
  /** Absent where the engine has found none, and has not seen every move. */
  readonly errors?: readonly (PlayedRow & ErrorRow)[];
}

export interface Report {
  readonly side: Color;
  readonly ownMoves: number;
  /** How many of those, and of the opponent's habits, the engine has not seen. */
  readonly unjudged: number;
  /** Whose games it was compared with, and how many. */
  readonly player?: string;
  readonly games?: number;
  readonly conflicts: readonly (readonly Row[])[];
  /** Absent where the engine has found none, and has not seen every move. */
  readonly errors?: readonly ErrorRow[];
  /** Absent without games. The most frequent first. */
  readonly gaps?: readonly ReplyRow[];
  readonly departures?: readonly DepartureRow[];
  readonly opponent?: OpponentReport;
}

export interface Evidence {
  readonly own?: Comparison & { readonly player?: string };
  readonly opponent?: Comparison & { readonly player: string };
  readonly verdicts?: Verdicts;
}

function rowOf(route: MoveRoute): Row {
  return { before: lineOf(route.previous), position: route.previous.position, move: route.move, route };
}

/** None if the repertoire has lost the position since the games were compared. */
function playedRows(repertoire: Repertoire, played: Played): (PlayedRow & Pick<DepartureRow, 'prepared'>)[] {
  const entry = repertoire.positions.get(played.key);
  if (!entry) return [];
  const { route, moves: prepared } = entry;
  const reached = repertoire.positions.get(route.position.play(played.move).key)?.route;
  // The move may be written in another chapter than the one where its position first comes.
  const isWritten = reached?.move === played.move && reached.previous?.position.key === played.key;
  const row = isWritten
    ? rowOf(reached as MoveRoute)
    : { before: lineOf(route), position: route.position, move: played.move, route };
  return [{ ...row, played, prepared }];
}

function replyRows(repertoire: Repertoire, replies: readonly Played[]): ReplyRow[] {
  return replies
    .flatMap((reply) => playedRows(repertoire, reply))
    .map(({ prepared, ...row }) => ({
      ...row,
      answers: repertoire.positions.get(row.position.play(row.move).key)?.moves ?? [],
      endsLine: prepared.length === 0,
    }));
}

/** A reply that ends the game needs no answer. */
const isGap = ({ answers, position, move }: ReplyRow): boolean =>
  answers.length === 0 && position.play(move).legalMoves().length > 0;

const DEPARTURE_ORDER: readonly Departure['by'][] = ['player', 'opponent', 'end-of-line'];

function departureRows(repertoire: Repertoire, { exits }: Comparison): DepartureRow[] {
  return exits
    .flatMap((exit) => playedRows(repertoire, exit))
    .map((row) => ({ ...row, by: whoLeft(repertoire.side, row.position.turn, row.prepared, row.move) }))
    .sort((one, other) => DEPARTURE_ORDER.indexOf(one.by) - DEPARTURE_ORDER.indexOf(other.by));
}

function ownErrors(own: readonly MoveRoute[], verdicts?: Verdicts): ErrorRow[] {
  const errors = own.flatMap((route) => {
    const review = verdicts?.on(route.previous.position, route.move);
    // A gambit is often an inaccuracy to an engine, and is played knowingly.
    return review?.verdict && review.verdict !== 'inaccuracy' ? { ...rowOf(route), review } : [];
  });
  return errors.sort((one, other) => one.before.moves.length - other.before.moves.length);
}

function recurringErrors({ habits }: Comparison, verdicts?: Verdicts): (PlayedRow & ErrorRow)[] {
  return habits.flatMap((played) => {
    const { before: moves, move } = played;
    const position = Position.start().playAll(moves);
    const review = verdicts?.on(position, move);
    return review?.verdict ? { before: { start: Position.start(), moves }, position, move, played, review } : [];
  });
}

/** The gaps are those in the user's games, or with none in the opponent's. */
export function makeReport(repertoire: Repertoire, evidence: Evidence): Report {
  const { side, moves } = repertoire;
  const { own, opponent, verdicts } = evidence;
  const ownMoves = moves.filter(({ previous }) => previous.position.turn === side);
  const compared = own ?? opponent;
  const toJudge = [
    ...ownMoves.map(({ previous, move }) => verdicts?.on(previous.position, move)),
    ...(opponent?.habits ?? []).map(({ before, move }) => verdicts?.on(Position.start().playAll(before), move)),
  ];
  const unjudged = toJudge.filter((review) => !review).length;
  // An empty list would say that there are no errors.
  const found = <Each>(errors: Each[]): Each[] | undefined =>
    verdicts && (errors.length > 0 || unjudged === 0) ? errors : undefined;
  return {
    side,
    ownMoves: ownMoves.length,
    unjudged,
    player: compared?.player,
    games: compared?.games,
    conflicts: repertoire.conflicts().map((answers) => answers.map(rowOf)),
    errors: found(ownErrors(ownMoves, verdicts)),
    gaps: compared && replyRows(repertoire, compared.replies).filter(isGap),
    departures: own && departureRows(repertoire, own),
    opponent: opponent && {
      name: opponent.player,
      games: opponent.games,
      lines: replyRows(
        repertoire,
        opponent.replies.filter(({ isPassed }) => !isPassed),
      ),
      errors: found(recurringErrors(opponent, verdicts)),
    },
  };
}
