import type { Problem, ProblemCode, Range } from './game';
import { MAX_ERRORS, MAX_NOTES } from './limits';

/** Collects one game's problems, up to the limits. */
export class Problems {
  private list: Problem[] = [];
  private errors = 0;
  private notes = 0;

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
