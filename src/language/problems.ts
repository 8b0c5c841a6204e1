import type { Fix, Problem } from '../pgn/game';
import { checkPositionLine } from '../pgn/read/position-line';
import { operationFixes } from '../pgn/repair/position-line';
import { fixesFor } from '../pgn/repair/quick-fixes';
import { commonEnds, shifted } from '../text/edit';
import type { Steps } from '../text/steps';
import { excerpt } from '../text/words';
import { type Document, dialectOf, inBackground, lineAround, wholeText } from './document';
import { readGameAt } from './document-games';
import { fenceProblems } from './fences';
import { currentOutlines } from './outline';
import { positionListProblems } from './position-list';

/** VS Code shows no more for one file. */
const MAX_PROBLEMS = 1000;
const SEVERITIES = ['error', 'warning', 'info'] as const;

/** No line of positions is longer. */
const LONGEST_LINE = 20_000;

export const isChecked = ({ layout }: Document): boolean => layout !== 'plain' && layout !== 'none';

/** The problems of a document, errors first where there are too many to show. Undefined if it changes meanwhile. */
export async function problemsIn(document: Document): Promise<Problem[] | undefined> {
  const [version, dialect] = [document.version, dialectOf(document)];
  const all = await allProblems(document);
  if (!all || document.isClosed || document.version !== version || dialectOf(document) !== dialect) return undefined;
  return SEVERITIES.flatMap((wanted) => all.filter(({ severity }) => severity === wanted)).slice(0, MAX_PROBLEMS);
}

async function allProblems(document: Document): Promise<Problem[] | undefined> {
  if (document.layout === 'markdown') return inBackground(document, fenceProblems(wholeText(document), document));
  if (document.layout === 'positions') return inBackground(document, lineProblems(document));
  const outlines = await currentOutlines(document);
  return outlines.flatMap(({ offset, outline }) => outline.problems.map((problem) => shifted(problem, offset)));
}

/** The problems of each line at the last check, so that an edit parses only the lines it touches. */
const checkedLines = new WeakMap<Document, Map<string, Problem[]>>();

function* lineProblems(document: Document): Steps<Problem[]> {
  const before = checkedLines.get(document);
  const now = new Map<string, Problem[]>();
  const found = yield* positionListProblems(wholeText(document), (line) => {
    const problems = before?.get(line) ?? checkPositionLine(line);
    now.set(line, problems);
    return problems;
  });
  checkedLines.set(document, now);
  return found;
}

/** The fixes for the problem that starts at `offset`. What the editor shows lags behind, so it is looked up again. */
export function* fixesAt(document: Document, offset: number, code: unknown): Steps<Fix[]> {
  const findIn = (problems: readonly Problem[], base: number): Problem[] =>
    problems.filter((problem) => problem.code === code && base + problem.start === offset);
  const placed = yield* readGameAt(document, offset);
  if (placed) {
    const [problem] = findIn(placed.game.problems, placed.offset);
    const fixes = problem ? yield* fixesFor(placed.game, problem) : [];
    return shiftedFixes(fixes, placed.offset);
  }
  const { before, after } = lineAround(document, offset, LONGEST_LINE);
  const problems =
    document.layout === 'markdown'
      ? yield* fenceProblems(wholeText(document), document)
      : checkPositionLine(before + after).map((problem) => shifted(problem, offset - before.length));
  return findIn(problems, 0).flatMap((problem) => {
    const { start, end, suggestions = [] } = problem;
    const lineStart = offset - before.length;
    const repairs = code === 'illegal-move' ? operationFixes(before + after, shifted(problem, -lineStart)) : [];
    const suggested = suggestions.map((text) => ({
      title: describeChange(document.slice(start, end), text),
      edits: [{ start, end, text }],
    }));
    return [...suggested, ...shiftedFixes(repairs, lineStart)];
  });
}

const shiftedFixes = (fixes: readonly Fix[], by: number): Fix[] =>
  fixes.map((fix) => ({ ...fix, edits: fix.edits.map((edit) => shifted(edit, by)) }));

/** Names only the words that differ, since two repairs of one FEN begin alike. */
function describeChange(old: string, text: string): string {
  const [before, after] = [old.split(/([\s/]+)/), text.split(/([\s/]+)/)];
  const { head, tail } = commonEnds(before, after, { most: Math.min(before.length, after.length) - 1 });
  const middle = (words: string[]): string => excerpt(words.slice(head, words.length - tail).join(''));
  return `Change "${middle(before)}" to "${middle(after)}"`;
}
