import type { Game, Problem, ProblemCode } from './game';
import { type LineColumn, locatorFor } from './line-column';

export interface LocatedProblem extends LineColumn {
  readonly severity: Problem['severity'];
  readonly code: ProblemCode;
  /** The text at fault. */
  readonly token: string;
  readonly message: string;
  readonly suggestions?: readonly string[];
}

const MAX_TOKEN_LENGTH = 200;

/** The problems of a game whose text starts at `origin`, each at its line and column in the file. */
export function locateProblems({ text, problems }: Game, origin: LineColumn): LocatedProblem[] {
  if (problems.length === 0) return [];
  const locate = locatorFor(text, origin);
  return problems.map(({ severity, code, start, end, message, suggestions }) => {
    const { line, column } = locate(start);
    const token = text.slice(start, Math.min(end, start + MAX_TOKEN_LENGTH));
    return { severity, code, line, column, token, message, suggestions };
  });
}

/** `club.pgn:19:24: Nd2 is ambiguous: ...`. What is not an error says so first. */
export function makeProblemLine(file: string, { line, column, severity, message }: LocatedProblem): string {
  return `${file}:${line}:${column}: ${severity === 'error' ? '' : `${severity}: `}${message}`;
}
