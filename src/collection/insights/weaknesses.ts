// The things that cost a player the most points, in plain words.

import type { Reason, ReasonKind } from '../../analysis/explain/reason';
import { PHASES } from '../../analysis/phase';
import { sideName } from '../../chess/piece';
import { groupBy } from '../../text/aggregate';
import { counted } from '../../text/words';
import { type CostFigure, costFigure, gamesAmong, type MoveTest, makePercent, rateFigure } from './figures';
import { type Lesson, lessonsFrom, type Topic } from './lessons';
import { type PlayedGame, WINNING } from './played-game';
import {
  CLEAR_DIFFERENCE,
  CLEAR_DIFFERENCE_AMONG_MANY,
  LEAST_GAMES_FOR_CLAIM,
  LEAST_GAMES_FOR_FIGURE,
  LEAST_GAMES_FOR_HABIT,
  meanOf,
  standardDifference,
  standardExcess,
} from './statistics';

/** The words address nobody, so that they suit the player and the next opponent alike. */
export interface Weakness extends CostFigure {
  readonly kind: string;
  /** What happened, with its numbers. */
  readonly text: string;
  readonly lessons: readonly Lesson[];
  /** The text of all the lessons. */
  readonly advice: string;
}

/** One that may yet be named. */
type Candidate = Omit<Weakness, 'lessons'> & Topic;

const MOST_WEAKNESSES = 3;
const LEAST_POINTS = 0.5;

/** As a share of the starting time, and in seconds. */
export const TIME_TROUBLE = 0.1;
export const HASTY = 2;

const TACTICS: readonly ReasonKind[] = [
  ...(['fork', 'pin', 'skewer', 'discovered-attack', 'discovered-check', 'double-check', 'trapped'] as const),
  ...(['removed-defender', 'overloaded', 'material', 'threat'] as const),
  ...(['attraction', 'interference', 'in-between-move', 'clearance'] as const),
];
const ATTACKS: readonly ReasonKind[] = ['mate', 'back-rank', 'mating-attack', 'king-attack'];
const ENDINGS: readonly ReasonKind[] = ['promotion', 'breakthrough', 'opposition', 'pawn-square', 'zugzwang', 'ending'];
const DRAWS: readonly ReasonKind[] = ['perpetual-check', 'repetition', 'stalemate'];

/** Motifs that one kind of practice mends. */
interface Habit extends Pick<Weakness, 'kind' | 'label' | 'advice'> {
  readonly motifs: readonly ReasonKind[];
  readonly direction?: Reason['direction'];
  /** Follows "12 moves". */
  readonly deed: string;
}

const HABITS: readonly Habit[] = [
  {
    kind: 'hanging-pieces',
    label: 'Leaving pieces hanging',
    motifs: ['hanging'],
    direction: 'allows',
    deed: 'left a piece or a pawn where it could simply be taken',
    advice: 'Before each move, check what the opponent can capture after it.',
  },
  {
    kind: 'allowed-tactics',
    label: 'Overlooking tactics',
    motifs: TACTICS,
    direction: 'allows',
    deed: 'allowed a fork, a pin or another way to win material',
    advice: "Before each move, go through the opponent's checks, captures and threats.",
  },
  {
    kind: 'missed-tactics',
    label: 'Missing chances to win material',
    motifs: ['hanging', ...TACTICS],
    direction: 'misses',
    deed: 'passed up a free piece or a tactic',
    advice: "After each of the opponent's moves, ask what it has left undefended.",
  },
  {
    kind: 'king-safety',
    label: 'Letting the king be attacked',
    motifs: ATTACKS,
    direction: 'allows',
    deed: 'allowed mate or a strong attack on the king',
    advice: 'When pieces gather near the king, look at every check before choosing a move.',
  },
  {
    kind: 'missed-attacks',
    label: 'Missing mates and attacks',
    motifs: ATTACKS,
    direction: 'misses',
    deed: 'passed up a mate or a strong attack on the king',
    advice: 'When the enemy king is short of defenders, calculate the checks first.',
  },
  {
    kind: 'endings',
    label: 'Passed pawns and basic endings',
    motifs: ENDINGS,
    deed: 'misjudged a passed pawn or changed the result of an ending',
    advice: 'Play these endings out against the engine.',
  },
  {
    kind: 'drawing-tricks',
    label: 'Overlooking stalemates and repetitions',
    motifs: DRAWS,
    deed: 'allowed or missed a forced draw',
    advice: 'When one side is far ahead, look for perpetual checks and for a king with no moves.',
  },
];

function habitsOf(games: readonly PlayedGame[]): Candidate[] {
  const errors = games.flatMap((game) => game.errors);
  return HABITS.map(({ kind, label, motifs, direction, deed, advice }) => {
    const moves = errors.filter(
      ({ motif }) => motif && motifs.includes(motif.kind) && (direction ?? motif.direction) === motif.direction,
    );
    const text = `In ${gamesAmong(moves)} of ${games.length} games, ${counted(moves.length, 'move')} ${deed}.`;
    return { ...costFigure(label, moves), kind, text, advice };
  });
}

function endsOf(games: readonly PlayedGame[]): Candidate[] {
  const thrown = games.flatMap(({ thrownWin }) => thrownWin ?? []);
  const converted = games.filter(({ wasWinning, facts }) => wasWinning && facts.score === 1).length;
  const ends = games.flatMap(({ earlyEnd }) => earlyEnd ?? []);
  const [flagged, givenUp] = [ends.filter(({ isOnTime }) => isOnTime), ends.filter(({ isOnTime }) => !isOnTime)];
  const wonButFlagged = flagged.filter(({ drop }) => drop >= WINNING).length;
  const onTime = wonButFlagged > 0 ? `, ${wonButFlagged} of them on time` : '';
  return [
    {
      ...costFigure('Not winning won games', thrown),
      kind: 'thrown-wins',
      event: 'the win slipped',
      text: `Of ${thrown.length + converted} games with a winning position, ${thrown.length} ended in a draw or a loss${onTime}.`,
      advice: 'Find the move in each, and then play it out against the engine.',
    },
    {
      ...costFigure('Losing on time', flagged),
      kind: 'flagged',
      event: 'the flag fell',
      text: `${flagged.length} games were lost on time in positions that were not lost on the board.`,
      advice: 'Play the easy moves faster, or choose a time control with an increment.',
    },
    {
      ...costFigure('Giving up too early', givenUp),
      kind: 'early-ends',
      event: 'the game was given up',
      text: `${givenUp.length} games ended in a loss while the position could still be played.`,
      advice: 'Play on until the opponent has shown the win.',
    },
  ];
}

/** Errors happen at any time, so the clock is blamed only where they are clearly more frequent. */
function clockHabitsOf(games: readonly PlayedGame[]): Candidate[] {
  const timed = rateFigure('', games, ({ left }) => left !== undefined);
  const habit = (kind: string, label: string, when: string, advice: string, fits: MoveTest): Candidate[] => {
    const some = rateFigure(label, games, (move) => move.left !== undefined && fits(move));
    if (some.rate === undefined || !(standardExcess(some, timed) >= CLEAR_DIFFERENCE)) return [];
    const usual = (100 * (timed.errors - some.errors)) / (timed.played - some.played);
    const text = `${when}, ${makePercent(some.rate)} of the moves were errors, against ${makePercent(usual)} otherwise.`;
    return [{ ...costFigure(label, some.moves), kind, text, advice, event: 'the error came' }];
  };
  return [
    ...habit(
      'time-trouble',
      'Time trouble',
      'With less than a tenth of the time left',
      'Spend less on the early moves, and keep a reserve for the end.',
      ({ left = 1 }) => left < TIME_TROUBLE,
    ),
    ...habit(
      'haste',
      'Moving too fast',
      `When made in under ${HASTY} seconds with time to spare`,
      'Take a second look before each move, even an obvious one.',
      ({ left = 0, spent = HASTY }) => spent < HASTY && left >= TIME_TROUBLE,
    ),
  ];
}

/** An opening costs the points by which it falls short of the other games with that colour. */
function openingsOf(games: readonly PlayedGame[]): Candidate[] {
  const scoresOf = (some: readonly PlayedGame[]): number[] =>
    some.map(({ facts }) => facts.score).filter((score) => score !== undefined);
  return [...groupBy(games, ({ facts }) => facts.color)].flatMap(([color, all]) =>
    [...groupBy(all, ({ facts }) => facts.opening)].flatMap(([opening, some]) => {
      const [own, rest] = [scoresOf(some), scoresOf(all.filter(({ facts }) => facts.opening !== opening))];
      const isEnough = Math.min(own.length, rest.length) >= LEAST_GAMES_FOR_FIGURE;
      if (!opening || !isEnough || !(standardDifference(rest, own) >= CLEAR_DIFFERENCE_AMONG_MANY)) return [];
      const [score, usual] = [own, rest].map((scores) => makePercent(100 * meanOf(scores)));
      const moves = some.filter(({ facts }) => (facts.score ?? 1) < 1).map(({ keyMove }) => keyMove);
      return {
        ...costFigure(`The ${opening} with ${sideName(color)}`, moves),
        kind: 'opening',
        event: 'the game turned',
        points: own.length * (meanOf(rest) - meanOf(own)),
        text: `It scored ${score} in ${own.length} games, against ${usual} in the other games with ${sideName(color)}.`,
        advice: 'Go through these games, and see whether the opening or what came after it went wrong.',
      };
    }),
  );
}

function phasesOf(games: readonly PlayedGame[]): Candidate[] {
  const errors = games.flatMap((game) => game.errors);
  return PHASES.map((phase) => {
    const moves = errors.filter((error) => error.phase === phase);
    return {
      ...costFigure(`Errors in the ${phase}`, moves),
      kind: 'phase',
      text: `In ${gamesAmong(moves)} of ${games.length} games, ${counted(moves.length, 'move')} of the ${phase} went wrong.`,
      advice: 'Try these positions again as puzzles.',
    };
  });
}

/** A pattern belongs under its own habit, so those choose first. */
function withLessons(candidates: readonly Candidate[]): Weakness[] {
  const isHabit = ({ kind }: Candidate): number => Number(HABITS.some((habit) => habit.kind === kind));
  const given = new Map<Candidate, Lesson[]>();
  for (const each of candidates.toSorted((one, other) => isHabit(other) - isHabit(one)))
    given.set(each, lessonsFrom(each, [...given.values()].flat()));
  return candidates.map((candidate) => {
    const { event, ...weakness } = candidate;
    const lessons = given.get(candidate) ?? [];
    return { ...weakness, lessons, advice: lessons.map(({ text }) => text).join(' ') };
  });
}

/** At most three, the costliest first. None from too few games, and none that rests on one or two of them. */
export function findWeaknesses(games: readonly PlayedGame[]): Weakness[] {
  if (games.filter(({ facts }) => facts.score !== undefined).length < LEAST_GAMES_FOR_CLAIM) return [];
  const ranked = (found: readonly Candidate[]): Candidate[] =>
    found
      .filter(({ moves }) => gamesAmong(moves.filter(({ points }) => points > 0)) >= LEAST_GAMES_FOR_HABIT)
      .filter(({ points }) => points >= LEAST_POINTS)
      .sort((one, other) => other.points - one.points);
  const particular = ranked([...habitsOf(games), ...endsOf(games), ...clockHabitsOf(games), ...openingsOf(games)]);
  if (particular.length >= MOST_WEAKNESSES) return withLessons(particular.slice(0, MOST_WEAKNESSES));
  // Every error falls in some phase, so a phase says little. It only fills a place that is left.
  return withLessons(ranked([...particular, ...ranked(phasesOf(games))].slice(0, MOST_WEAKNESSES)));
}
