import type { Range } from '../../text/edit';
import { type LineColumn, locatorFor } from '../../text/line-column';
import { type Game, MAX_ERRORS, MAX_NOTES, type Problem, type ProblemCode } from '../game';

/** Collects one game's problems, up to the limits. */
export class Problems {
  private list: Problem[] = [];
  private errors = 0;
  private notes = 0;

  get hasErrors(): boolean {
    return this.errors > 0;
  }

  /** Reading should stop. */
  get isFull(): boolean {
    return this.errors > MAX_ERRORS;
  }

  add(
    severity: Problem['severity'],
    code: ProblemCode,
    { start, end }: Range,
    message: string,
    suggestions: readonly string[] = [],
  ): void {
    const isError = severity === 'error';
    const excess = isError ? ++this.errors - MAX_ERRORS : ++this.notes - MAX_NOTES;
    if (excess <= 0) {
      this.list.push({ severity, code, start, end, message, ...(suggestions.length > 0 && { suggestions }) });
    } else if (excess === 1) {
      const refusal = isError
        ? `This game has over ${MAX_ERRORS} errors. It was not read past this point.`
        : `This game has over ${MAX_NOTES} warnings. The rest are not listed.`;
      this.list.push({ severity, code: 'too-many-problems', start, end, message: refusal });
    }
  }

  /** Drops the complaints about moves from `offset` on, once their real cause is known. */
  dropMoveProblems(offset: number): void {
    this.list = this.list.filter(
      ({ start, code }) => start < offset || !/^(illegal-move|wrong-move-number)$/.test(code),
    );
  }

  sorted(): Problem[] {
    return this.list.sort((a, b) => a.start - b.start);
  }
}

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
export function locateProblems(
  { text, problems }: Pick<Game, 'text' | 'problems'>,
  origin: LineColumn,
): LocatedProblem[] {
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
