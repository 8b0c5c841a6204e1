import { parsePositionText } from '../../chess/fen/position-text';
import { type Letters, letterOf } from '../../chess/notation/letters';
import { type LineColumn, locatorFor } from '../../text/line-column';
import type { Steps } from '../../text/steps';
import { excerpt } from '../../text/words';
import type { Game, Line, Problem, ReadOptions } from '../game';
import { parseGameInSteps } from '../read/parse';
import { type LocatedProblem, locateProblems } from '../read/problems';
import { splitGamesInSteps } from '../read/split';
import { titleOf } from '../title';
import { allLines, hasErrors, isEmpty } from '../tree';
import { unescapeGames } from './json-values';
import { positionAsPgn } from './positions';
import { gamesInPost } from './post';
import { makeStandardPgn, type Surroundings } from './standard-pgn';

/** What became of one game, or of a stretch that holds none. */
export interface Converted {
  /** A game with an error, or in another variant, is `copied`. So is `no-game` text, which is no PGN at all. */
  readonly outcome: 'converted' | 'copied' | 'no-game';
  readonly text: string;
  /** Errors and warnings, at their places in the input. Inside JSON the place is that of the JSON value. */
  readonly problems: readonly LocatedProblem[];
  /** Why the games alone do not hold all that the input held. */
  readonly loss?: string;
}

/** The text of one game, with where it came from. */
export interface Source extends Surroundings {
  readonly text: string;
  readonly place: LineColumn;
  /** It was taken out of other text, and so has no lines and columns of its own. */
  readonly isExtracted?: boolean;
  readonly loss?: string;
}

/** Warnings about what is written out as it was. Any other is about a guess, whose evidence would be gone. */
const KEPT_AS_IS: readonly Problem['code'][] = ['result-mismatch', 'impossible-result', 'duplicate-tag'];
/** How many games may wait for one that shows the language of their file. */
const MAX_WAITING = 1000;

function problemsOf(game: Game, { place, isExtracted }: Source): LocatedProblem[] {
  const all = locateProblems(game, place);
  const problems = all.filter(({ severity, code }) => severity !== 'info' || code === 'unsupported-variant');
  if (!isExtracted || problems.length === 0) return problems;
  const where = game.tags.length > 0 ? `In ${excerpt(titleOf(game).name)}: ` : '';
  return problems.map((each) => ({ ...each, line: place.line, column: place.column, message: where + each.message }));
}

/** Standard PGN has no way to write a brace inside a comment. */
function losesBraces(game: Game): boolean {
  const hasBrace = ({ comments }: Pick<Line, 'comments'>): boolean => comments.some(({ text }) => /[{}]/.test(text));
  return (
    hasBrace({ comments: game.outerComments }) ||
    allLines(game).some((line) => hasBrace(line) || line.moves.some(hasBrace))
  );
}

/** The letters of a game that has a letter to show them by. */
function languageOf({ letters, mainLine, text }: Game): Letters | undefined {
  if (letters !== 'english') return letters;
  return mainLine.moves.some(({ start }) => 'KQN'.includes(text.charAt(start))) ? letters : undefined;
}

/** Whether every `R` could be a French king. The doubt about a Dutch `P` has the same code, but has suggestions. */
const isAboutKings = ({ code, suggestions }: Problem): boolean => code === 'doubtful-letters' && !suggestions;

/** Turns games and positions into standard PGN, and collects the results. What cannot be converted is copied. */
export class GameConverter {
  private readonly results: Converted[] = [];
  private lastCopied: Converted['outcome'] = 'no-game';
  /** That of the last game that showed one. It decides whether an `R` that could be either is a rook or a king. */
  private language: Letters | undefined;
  private readonly waiting: { index: number; source: Source }[] = [];

  constructor(private readonly options?: ReadOptions) {}

  /** The results so far, unless later games may still change them. */
  take(isLast: boolean): Converted[] {
    if (!isLast && this.waiting.length > 0 && this.results.length < MAX_WAITING) return [];
    this.waiting.length = 0;
    return this.results.splice(0);
  }

  /** Takes a later part of what is too large to hold, which shares the fate of the first. */
  rest(text: string): void {
    this.results.push({ outcome: this.lastCopied, text, problems: [] });
  }

  /** Takes each game of a text. What stands before and after it goes with its first and its last game. */
  *games(source: Source): Steps<void> {
    const ranges = yield* splitGamesInSteps(source.text);
    const locate = locatorFor(source.text, source.place);
    for (const [index, { start, end }] of ranges.entries()) {
      yield* this.game({
        ...source,
        text: source.text.slice(start, end),
        place: source.isExtracted ? source.place : locate(start),
        before: index === 0 ? source.before : undefined,
        after: index === ranges.length - 1 ? source.after : undefined,
      });
    }
  }

  /** Takes a line of a list of positions. */
  *position(source: Source): Steps<void> {
    const { text, place, before } = source;
    const read = parsePositionText(text);
    if ('error' in read) return this.refuse(source, { severity: 'error', code: 'bad-fen', message: read.error });
    const { pgn, remark } = positionAsPgn(text, read);
    const words = [before, remark].filter(Boolean).join('\n\n');
    yield* this.game({ ...source, text: pgn, isExtracted: true, before: words });
    const last = this.results.pop() as Converted;
    const doubts = read.warnings.map(
      (message): LocatedProblem => ({ severity: 'warning', code: 'doubtful-fen', ...place, token: text, message }),
    );
    this.results.push({
      ...last,
      problems: doubts,
      loss: last.loss ?? (doubts[0] && `line ${place.line} is in doubt`),
    });
  }

  /** Takes text that is no game, with the reason. */
  refuse(source: Source, problem: Pick<Problem, 'severity' | 'code' | 'message'>): void {
    const { severity, code, message } = problem;
    const { line, column } = source.place;
    this.copy('no-game', source, [{ severity, code, line, column, token: source.text.charAt(0), message }]);
  }

  private copy(outcome: Converted['outcome'], source: Source, problems: LocatedProblem[]): void {
    const { before, text, after, place } = source;
    const whole = [before, text.replace(/\r\n?/g, '\n').trim(), after].filter(Boolean).join('\n\n');
    const loss = outcome === 'no-game' ? `the text at line ${(problems[0] ?? place).line} is no game` : source.loss;
    this.lastCopied = outcome;
    const isCut = problems[0]?.code === 'game-too-large';
    this.results.push({ outcome, text: isCut ? text : whole && `${whole}\n\n`, problems, loss });
  }

  /** Takes the text of one game. */
  *game(source: Source): Steps<void> {
    yield;
    const game = yield* parseGameInSteps(source.text, this.options);
    const mayBeKings = game.letters === 'english' && game.problems.some(isAboutKings);
    if (mayBeKings && this.language) return yield* this.write(yield* this.readInLanguage(source), source);
    if (mayBeKings && !hasErrors(game)) this.waiting.push({ index: this.results.length, source });
    yield* this.write(game, source);
    this.language = (hasErrors(game) ? undefined : languageOf(game)) ?? this.language;
    if (!this.language || this.waiting.length === 0) return;
    for (const { index, source: earlier } of this.waiting.splice(0)) {
      yield* this.write(yield* this.readInLanguage(earlier), earlier);
      this.results[index] = this.results.pop() as Converted;
    }
  }

  private readInLanguage({ text }: Source): Steps<Game> {
    const { language = 'english' } = this;
    return parseGameInSteps(text, { letters: letterOf(language, 'king') === 'R' ? language : 'english' });
  }

  private *write(game: Game, source: Source): Steps<void> {
    const problems = problemsOf(game, source);
    if (game.problems.length > 0 && (yield* this.takeApart(game, source))) return;
    if (!game.start || isEmpty(game) || hasErrors(game)) {
      const isPgn = game.tags.length > 0 || (game.start && game.mainLine.unread) || game.mainLine.moves.length > 0;
      return this.copy(isPgn ? 'copied' : 'no-game', source, problems);
    }
    const text = yield* makeStandardPgn(game, game.start, source);
    // Words that were passed over are comments now.
    const left = problems.filter(({ code }) => code !== 'stray-text');
    const guess = left.find(({ code }) => !KEPT_AS_IS.includes(code));
    const loss =
      source.loss ??
      (guess && `line ${guess.line} is in doubt`) ??
      (losesBraces(game) ? `a comment in the game at line ${source.place.line} holds braces` : undefined);
    this.results.push({ outcome: 'converted', text, problems: left, loss });
  }

  /** Takes the games out of text that is not one game. False if it holds none. */
  private *takeApart(game: Game, source: Source): Steps<boolean> {
    const { text, place } = source;
    const inner = game.problems[0]?.code === 'json' ? unescapeGames(text) : text;
    if (inner !== text) {
      yield* this.games({ ...source, text: inner, isExtracted: true, loss: 'it is in JSON strings' });
      return true;
    }
    // Sections of tags with no moves read as one game. Each becomes a game once it has its result.
    const events = game.tags.filter(({ name }) => name === 'Event').map(({ start }) => start);
    const sections = events.map((start, index) => ({ start: index && start, end: events[index + 1] ?? text.length }));
    // Prose with no tags around it may hold more games than the reader found.
    const hasProse = game.tags.length === 0 && game.problems.some(({ code }) => code === 'stray-text');
    const posted = game.start && (hasErrors(game) || hasProse) ? yield* gamesInPost(text, this.options) : [];
    const parts = events.length > 1 ? sections : hasErrors(game) || posted.length > 1 ? posted : [];
    const locate = locatorFor(text, place);
    const prose = (...words: (string | undefined)[]): string | undefined =>
      /[\p{L}\d]/u.test(words.join('')) ? words.filter(Boolean).join('\n\n') : undefined;
    for (const [index, { start, end }] of parts.entries()) {
      const [isFirst, isLast] = [index === 0, index === parts.length - 1];
      yield* this.games({
        ...source,
        text: text.slice(start, end),
        place: source.isExtracted ? place : locate(start),
        before: prose(isFirst ? source.before : '', text.slice(parts[index - 1]?.end, start)),
        after: isLast ? prose(text.slice(end), source.after) : undefined,
      });
    }
    return parts.length > 0;
  }
}
