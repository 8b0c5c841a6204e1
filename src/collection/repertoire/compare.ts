// Lays games over a repertoire. What goes in and out is plain data, since in the editor the index's worker does it.

import { type Move, moveFrom, moveTo, NULL_MOVE } from '../../chess/move';
import type { Color } from '../../chess/piece';
import { Position } from '../../chess/position';
import type { FoundGame } from '../collection';
import type { Filter } from '../filter';
import type { Segment } from '../index/segment';
import { type GameInSegment, type LeftOut, listGame, searchFor } from '../search';
import { count, emptyTally, type Tally } from '../tally';
import type { Repertoire } from './repertoire';

export interface Outline {
  readonly side: Color;
  /** The moves of each position, by its key. */
  readonly moves: ReadonlyMap<string, readonly Move[]>;
  /** The `outline` of each of those positions. */
  readonly hashes: ReadonlySet<number>;
  /** The different values of `pawnsAtHome` among those. */
  readonly homes: readonly number[];
}

/** One move from the position with that key, and the games that have it. A game counts once. */
export interface Played extends Tally {
  readonly key: string;
  readonly move: Move;
  readonly latest: FoundGame[];
}

export interface Reply extends Played {
  /** All its games went on to one and the same later reply, which therefore says all that this one does. */
  readonly isPassed: boolean;
}

export interface Habit extends Played {
  /** From the usual start, up to the move. */
  readonly before: readonly Move[];
}

export interface Comparison {
  /** Those that passed the filter. */
  readonly games: number;
  /** The other side's moves from the repertoire's positions. Each list has the most played first. */
  readonly replies: readonly Reply[];
  /** The moves from the last position of the repertoire that each game reached. */
  readonly exits: readonly Played[];
  /** The other side's opening moves that come in several of the games that meet the repertoire. */
  readonly habits: readonly Habit[];
}

const LISTED_GAMES = 5;
const HABIT_PLIES = 40;
const MOST_HABITS = 300;

const HOME_SQUARES = [8, 9, 10, 11, 12, 13, 14, 15, 48, 49, 50, 51, 52, 53, 54, 55];
const homeBit = (square: number): number => (HOME_SQUARES.includes(square) ? 1 << HOME_SQUARES.indexOf(square) : 0);

/** A bit for each pawn that has not moved. No move sets one, so they tell when a game has left for good. */
function pawnsAtHome(position: Position): number {
  const isAtHome = (square: number): boolean => {
    const piece = position.pieceAt(square);
    return piece?.role === 'pawn' && (piece.color === 'white') === square < 32;
  };
  return HOME_SQUARES.filter(isAtHome).reduce((bits, square) => bits | homeBit(square), 0);
}

export function outlineOf(repertoire: Repertoire): Outline {
  const [moves, hashes, homes] = [new Map<string, readonly Move[]>(), new Set<number>(), new Set<number>()];
  for (const [key, entry] of repertoire.positions) {
    moves.set(key, entry.moves);
    hashes.add(entry.route.position.outline);
    homes.add(pawnsAtHome(entry.route.position));
  }
  return { side: repertoire.side, moves, hashes, homes: [...homes] };
}

class MoveCounts {
  private readonly byMove = new Map<string, { readonly played: Played; last?: GameInSegment }>();

  /** Absent if the game has had that move before. */
  add(key: string, move: Move, current: GameInSegment, ply: number): Played | undefined {
    const found = this.byMove.get(`${key} ${move}`) ?? { played: { key, move, ...emptyTally(), latest: [] } };
    const { played } = found;
    if (found.last === current) return undefined;
    if (played.games === 0) this.byMove.set(`${key} ${move}`, found);
    found.last = current;
    count(played, current.segment.resultOf(current.game));
    listGame(played.latest, LISTED_GAMES, current, ply);
    return played;
  }

  sorted(): Played[] {
    return Array.from(this.byMove.values(), ({ played }) => played).sort((one, other) => other.games - one.games);
  }
}

/** Adds up how the main lines of the segments that it is given meet a repertoire. */
export class Comparer {
  readonly leftOut: LeftOut = { copies: 0, undated: 0 };
  private games = 0;
  private readonly replies = new MoveCounts();
  private readonly exits = new MoveCounts();
  private readonly habits = new MoveCounts();
  private readonly waysToHabits = new Map<Played, readonly Move[]>();
  /** The reply that came next in all of a reply's games, or `undefined` where they differ or none did. */
  private readonly sequels = new Map<Played, Played | undefined>();
  private readonly reachable = new Map<number, boolean>();
  private readonly search: ReturnType<typeof searchFor>;

  constructor(
    private readonly outline: Outline,
    filter: Filter,
    private readonly withHabits = false,
  ) {
    this.search = searchFor(filter, { playedOnly: true, leftOut: this.leftOut });
  }

  add(uri: string, segment: Segment): void {
    for (const { game } of this.search(segment)) {
      const line = segment.mainLineOf(game);
      if (!line?.moves.length) continue;
      this.games++;
      const current = { uri, segment, game };
      const meets = this.follow(line.start, line.moves, current);
      if (meets && this.withHabits && line.start.key === Position.start().key) this.noteHabits(line.moves, current);
    }
  }

  result(): Comparison {
    const habits = this.habits.sorted().filter(({ games }) => games > 1);
    const isPassed = (reply: Played): boolean => this.sequels.get(reply)?.games === reply.games;
    return {
      games: this.games,
      replies: this.replies.sorted().map((reply) => ({ ...reply, isPassed: isPassed(reply) })),
      exits: this.exits.sorted(),
      habits: habits.slice(0, MOST_HABITS).map((habit) => ({ ...habit, before: this.waysToHabits.get(habit) ?? [] })),
    };
  }

  /** Gives whether the game meets the repertoire, by having a position of it after its start. */
  private follow(start: Position, moves: readonly Move[], current: GameInSegment): boolean {
    const replies: Played[] = [];
    let [position, homes, lastPly, lastKey] = [start, pawnsAtHome(start), -1, ''];
    for (let ply = 0; this.mayReach(homes); ply++) {
      const move = moves[ply] ?? NULL_MOVE;
      // A key takes longer to make than a move to play, so most positions are ruled out without one.
      const key = this.outline.hashes.has(position.outline) ? position.key : '';
      if (this.outline.moves.has(key)) {
        [lastPly, lastKey] = [ply, key];
        const isReply = move !== NULL_MOVE && position.turn !== this.outline.side;
        const reply = isReply && this.replies.add(key, move, current, ply + 1);
        if (reply) replies.push(reply);
      }
      if (ply === moves.length) break;
      position = position.play(move);
      homes &= ~(homeBit(moveFrom(move)) | homeBit(moveTo(move)));
    }
    for (const [index, reply] of replies.entries()) {
      const sequel = replies[index + 1];
      this.sequels.set(reply, reply.games === 1 || this.sequels.get(reply) === sequel ? sequel : undefined);
    }
    const exit = moves[lastPly];
    if (exit) this.exits.add(lastKey, exit, current, lastPly + 1);
    return lastPly > 0;
  }

  private mayReach(homes: number): boolean {
    const may = this.reachable.get(homes) ?? this.outline.homes.some((wanted) => (wanted & ~homes) === 0);
    this.reachable.set(homes, may);
    return may;
  }

  private noteHabits(moves: readonly Move[], current: GameInSegment): void {
    let position = Position.start();
    for (const [ply, move] of moves.slice(0, HABIT_PLIES).entries()) {
      if (move === NULL_MOVE) return;
      const habit = position.turn !== this.outline.side && this.habits.add(position.key, move, current, ply + 1);
      if (habit && habit.games === 2) this.waysToHabits.set(habit, moves.slice(0, ply));
      position = position.play(move);
    }
  }
}
