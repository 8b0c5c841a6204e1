// Advice from a player's own errors: what several of them have in common, and the habit that would have stopped those.

import { ideaOf } from '../../analysis/explain/comment';
import { passed } from '../../analysis/explain/geometry';
import { exchangeGainOf } from '../../analysis/explain/material';
import { isTactical, type ReasonKind } from '../../analysis/explain/reason';
import { landingSquare, type Move, moveFrom } from '../../chess/move';
import type { Position } from '../../chess/position';
import { capturedBy } from '../../chess/values';
import { groupBy } from '../../text/aggregate';
import { costliestFirst, type Figure, gamesAmong } from './figures';
import { type NotedMove, writtenMove } from './played-game';

/** Its moves are exactly those that it is about, and its label says what they have in common. */
export interface Lesson extends Figure {
  /** Whole sentences: how often it happened, the costliest case, and what to do about it. */
  readonly text: string;
}

/** A weakness, as far as its lessons need it. */
export interface Topic extends Figure {
  /** For the whole of it, where its moves show no pattern. */
  readonly advice: string;
  /** Set where no pattern can replace the advice, as with the clock: "the flag fell". */
  readonly event?: string;
}

/** The first follows "In 4 of these 9 moves,". */
type Pattern = readonly [fact: string, remedy: string];

const MOST_LESSONS = 2;
const LEAST_GAMES = 2;

/** Against what a move allows, and for what it misses. */
const REMEDIES: Partial<Record<ReasonKind, readonly [allows: string, misses: string]>> = {
  pin: [
    'Keep pieces off the lines to the king and the queen, and do not count a pinned piece as a defender.',
    'Look for an enemy piece in front of its king or queen, and attack it once more.',
  ],
  skewer: [
    'Before putting two pieces on one line, see whether a bishop, a rook or the queen can get onto it.',
    'Look for the enemy king or queen with a loose piece behind it.',
  ],
  'discovered-attack': [
    'Follow the lines of the enemy bishops and rooks through their own men.',
    'Where an own piece masks a bishop or a rook, try each of its moves.',
  ],
  'discovered-check': [
    'Take the king off any line on which only an enemy piece shields it.',
    'Where an own piece masks a check, try each of its moves.',
  ],
  trapped: [
    'Before a piece goes deep or to the edge, count its ways back.',
    'Count the squares of an enemy piece that has gone deep.',
  ],
  'removed-defender': [
    'Where a piece has one guard, ask whether that can be taken or chased.',
    'Where an enemy piece has one guard, try taking or chasing that first.',
  ],
  overloaded: ['Do not give one piece two things to guard.', 'Look for an enemy piece that guards two things.'],
  'in-between-move': [
    'In an exchange, look for a check or a threat that the opponent can put in before taking back.',
    'Before taking back, look for a check or a bigger threat.',
  ],
  'back-rank': [
    'Give the king a flight square before the last rook leaves the back rank.',
    'When the enemy king has no flight square, count the guards of its back rank.',
  ],
  'king-safety': [
    'Castle before the centre opens, and think twice about moving the pawns in front of the king.',
    'Before choosing a plan, ask which king is the less safe.',
  ],
  'pawn-structure': [
    'Before a pawn move or an exchange, picture the pawns that will be left.',
    'Look for the exchange that leaves the opponent a weak pawn.',
  ],
  'piece-activity': ['Ask which enemy piece a move lets in.', 'With nothing forcing to do, improve the worst piece.'],
  trade: ['Before an exchange, compare the pieces that stay on.', "Look for a way to trade the opponent's best piece."],
};

const roleOf = (position: Position, move: Move): string => position.pieceAt(moveFrom(move))?.role ?? 'king';

/** Why something could simply be taken. */
function hangingPattern({ position, move }: NotedMove, reply: Move): Pattern {
  if (landingSquare(reply) === landingSquare(move))
    return position.isCapture(move)
      ? ['a capture lost more than it took', 'Before taking, count the exchange on that square to its end.']
      : [
          'the piece that moved could be taken on its new square',
          'Before letting go of a piece, count the attackers and the guards of its square.',
        ];
  const idle = passed(position);
  return idle?.legalMoves().includes(reply) && exchangeGainOf(idle, reply) > 0
    ? [
        'something was under attack already and was left there',
        "After each of the opponent's moves, ask what it attacks.",
      ]
    : ['the move took away a guard or opened a line', 'Before a piece moves, ask what it guards and what it shields.'];
}

/** For a tactic with no remedy of its own, by how it began. */
function allowedPattern({ position, move }: NotedMove, reply: Move): Pattern {
  const after = position.play(move);
  const role = roleOf(after, reply);
  if (after.play(reply).inCheck)
    return [
      `the punishment was a ${role} check`,
      `Picture the position after the move, and try each check of the enemy ${role}.`,
    ];
  if (position.isCapture(move))
    return ['a capture was itself the error', 'Before taking, ask why the opponent allows it.'];
  return capturedBy(after, reply)
    ? [
        'the punishment began with a capture',
        'Follow each capture that the opponent has to its end, also one that looks like a sacrifice.',
      ]
    : ['the punishment was a quiet move', 'Ask what the opponent could attack next, and whether that has a way out.'];
}

function missedPattern({ position }: NotedMove, better: Move): Pattern {
  const role = roleOf(position, better);
  if (position.play(better).inCheck)
    return ['the missed win began with a check', 'Go through every check first, also those that give something up.'];
  return position.isCapture(better)
    ? ['the missed win began with a capture', 'Go through every capture first, also of a guarded piece.']
    : [
        `the missed win began with a quiet ${role} move`,
        'When no check or capture works, look for a move that makes two threats.',
      ];
}

function patternOf(noted: NotedMove): Pattern | undefined {
  const { position, move, motif, reply, better } = noted;
  if (!motif) return undefined;
  const { kind, direction } = motif;
  const remedy = REMEDIES[kind]?.[direction === 'allows' ? 0 : 1];
  if (remedy) return [`the move ${ideaOf(motif)}`, remedy];
  const first = direction === 'allows' ? reply : better;
  if (first === undefined || !isTactical(kind)) return undefined;
  if (direction === 'misses') {
    if (kind === 'fork') return ['a fork was missed', 'Look for two loose enemy pieces, and a square that hits both.'];
    if (kind !== 'hanging') return missedPattern(noted, first);
    return [
      'something could simply have been taken',
      "After each of the opponent's moves, ask what it has left unguarded.",
    ];
  }
  if (kind === 'hanging') return hangingPattern(noted, first);
  const after = position.play(move);
  const role = roleOf(after, first);
  // Where the line opens with a capture, the fork may come later and from another piece.
  if (kind === 'fork' && !after.isCapture(first))
    return [
      `the ${role} could start a fork`,
      `Look at each square that the enemy ${role} reaches in one move, and at what it hits from there.`,
    ];
  return allowedPattern(noted, first);
}

function lessonOf(some: readonly NotedMove[], total: number, [label, remedy]: Pattern): Lesson {
  const moves = costliestFirst(some);
  const [worst] = moves as [NotedMove];
  const share = moves.length === total ? `all ${total}` : `${moves.length} of these ${total}`;
  const against = worst.game.opponent && ` against ${worst.game.opponent}`;
  return {
    label,
    moves,
    text: `In ${share}, ${label}. ${moves.length > 1 ? 'The costliest' : 'That'} was ${writtenMove(worst)}${against}. ${remedy}`,
  };
}

/** When in the game the moves came. */
function timingOf({ moves, advice, event = 'the error came' }: Topic): Lesson {
  const numbers = moves.map(({ position }) => position.fullmoves).sort((a, b) => a - b);
  const spare = Math.floor(numbers.length / 4);
  const [from = 0, to = 0] = [numbers[spare], numbers.at(-1 - spare)];
  const within = moves.filter(({ position }) => position.fullmoves >= from && position.fullmoves <= to);
  const fact = from === to ? `${event} at move ${from}` : `${event} between moves ${from} and ${to}`;
  return lessonOf(within, moves.length, [fact, advice]);
}

/**
 * The commonest patterns that came in more than one game, or else the costliest. What was `given` under another
 * weakness is not said again.
 */
export function lessonsFrom(topic: Topic, given: readonly Lesson[]): Lesson[] {
  const found = topic.moves.flatMap((move) => {
    const pattern = patternOf(move);
    return pattern && !given.some(({ label }) => label === pattern[0]) ? { move, pattern } : [];
  });
  const all = [...groupBy(found, ({ pattern }) => pattern[0])].map(([, some]) => {
    const moves = some.map(({ move }) => move);
    return lessonOf(moves, topic.moves.length, some[0]?.pattern as Pattern);
  });
  const common = all
    .filter(({ moves }) => gamesAmong(moves) >= LEAST_GAMES)
    .sort((one, other) => other.moves.length - one.moves.length);
  if (topic.event) return [timingOf(topic), ...common].slice(0, MOST_LESSONS);
  return common.length > 0 ? common.slice(0, MOST_LESSONS) : [all[0] ?? timingOf(topic)];
}
