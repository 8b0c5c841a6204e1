// What in a game's text is for people to read, and what is for programs.
import type { Range } from '../text/edit';
import { commandsIn, withoutCommands } from './commands';
import type { Comment, Game } from './game';
import { holdsScore } from './stored-scores';
import { allLines } from './tree';

export interface Emphasis {
  /** The main line's moves. */
  readonly strong: Range[];
  /** Clocks, evaluations and other commands, with the braces and move numbers that only they need, and the mark. */
  readonly faint: Range[];
}

/** What a match program notes on every move, such as `+0.31/18 2.1s`. */
export const isEngineNote = ({ text }: Comment): boolean =>
  /^book\b(?! \w)/.test(text.trim()) ||
  (!text.includes('[%ev') && holdsScore(text) && !/\p{Ll}{3} \p{Ll}{2,}\b(?!=)/u.test(text));

const isForPeople = (comment: Comment): boolean => withoutCommands(comment.text) !== '' && !isEngineNote(comment);

/** Of what overlaps `within`. All ranges count from the start of the game. */
export function emphasisOf(game: Game, within: Range): Emphasis {
  const isWithin = ({ start, end }: Range) => start <= within.end && end >= within.start;
  const faint: Range[] = game.tags.filter(({ name }) => /^Plyline[A-Z]*$/.test(name));
  const fade = (comments: readonly Comment[]): void => {
    for (const comment of comments.filter(isWithin))
      faint.push(...(isForPeople(comment) ? commandsIn(comment) : [comment]));
  };
  for (const line of allLines(game)) {
    fade(line.comments);
    for (const node of line.moves) {
      fade(node.comments);
      const previous = line.moves[node.index - 1];
      if (!node.number || !previous || !isWithin(node.number) || node.before.turn === 'white') continue;
      if (previous.variations.length === 0 && !previous.comments.some(isForPeople)) faint.push(node.number);
    }
  }
  return { strong: game.mainLine.moves.filter(isWithin), faint };
}
