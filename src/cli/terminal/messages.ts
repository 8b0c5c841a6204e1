// Messages about a place in a file. Most terminals make a link of `file:line:column`.

import type { Notice } from '../../analysis/reviewer/job';
import { displayName } from '../../node/files/input';
import { type LocatedProblem, makeProblemLine } from '../../pgn/read/problems';
import { advance, type LineColumn } from '../../text/line-column';
import { EXIT_BAD_INPUT } from './exit';

/** An error also sets the exit status. */
export function tell(file: string, { line, column }: LineColumn, message: string, isError = true): void {
  console.error(`${displayName(file)}:${line}:${column}: ${message}`);
  if (isError) process.exitCode = EXIT_BAD_INPUT;
}

export function tellNotice(file: string, game: LineColumn & { text: string }, notice?: Notice, hint = ''): void {
  if (notice)
    tell(file, advance(game, game.text.slice(0, notice.offset)), notice.message + hint, notice.isError === true);
}

export function tellProblem(file: string, problem: LocatedProblem): void {
  console.error(makeProblemLine(displayName(file), problem));
  if (problem.severity === 'error') process.exitCode = EXIT_BAD_INPUT;
}
