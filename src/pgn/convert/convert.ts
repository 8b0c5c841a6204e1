import { isRemarkLine } from '../../chess/fen/epd';
import { makeFen, START_FEN } from '../../chess/fen/fen';
import { parsePositionText } from '../../chess/fen/position-text';
import { makeSanLine } from '../../chess/notation/san';
import { advance, type LineColumn } from '../../text/line-column';
import type { Steps } from '../../text/steps';
import { excerpt } from '../../text/words';
import type { Game, ReadOptions } from '../game';
import { jsonFormAt, jsonStart } from '../lex/pasted';
import { makeTag } from '../lex/tag';
import { parseGameInSteps } from '../read/parse';
import { type LocatedProblem, locateProblems } from '../read/problems';
import { splitGamesInSteps } from '../read/split';
import type { TextPart } from '../read/split-stream';
import { titleOf } from '../title';
import { hasErrors, isEmpty } from '../tree';
import { gamesInJson, JsonSplitter, unescapeGames } from './json';
import { makeStandardPgn } from './standard-pgn';

/** What became of one game, or of a stretch that holds none. */
export interface Converted {
  /** A game with an error, or in another variant, is `copied`. So is `no-game` text, which is no PGN at all. */
  readonly outcome: 'converted' | 'copied' | 'no-game';
  readonly text: string;
  /** Errors and warnings, at their places in the input. Inside JSON the place is that of the JSON value. */
  readonly problems: readonly LocatedProblem[];
}

/** `JSON.parse` needs a value whole, and several times its size in memory. */
const MAX_JSON_LENGTH = 200_000_000;

/** A list of FENs or UCI lines, as PGN with a game for each. */
function positionsAsPgn(text: string): string | undefined {
  const games: string[] = [];
  for (const line of text.split(/[\r\n]+/).filter((each) => !isRemarkLine(each))) {
    const read = parsePositionText(line);
    if ('error' in read) return undefined;
    const fen = makeFen(read.start);
    const tags = [makeTag('Event', '?'), ...(fen === START_FEN ? [] : [makeTag('FEN', fen)])];
    // What stands beside a FEN, such as the operations of an EPD line, is kept as a comment.
    const remark = read.moves.length > 0 || fen.startsWith(line.trim()) ? '' : `;${line}\n`;
    games.push(`${tags.join('\n')}\n\n${remark}${makeSanLine(read.start, read.moves).join(' ')} *\n\n`);
  }
  return games.join('') || undefined;
}

/** Turns a text that arrives game by game into standard PGN. Nothing is lost: what cannot be converted is copied. */
export class Converter {
  /** Set while the parts are those of a stretch of JSON. */
  private json: { readonly splitter: JsonSplitter; place: LineColumn } | undefined;
  private readonly results: Converted[] = [];
  /** The later parts of what is too large to hold share it. */
  private lastOutcome: Converted['outcome'] = 'no-game';

  constructor(private readonly options?: ReadOptions) {}

  /** Takes the next part that `GameSplitter` found, which starts at `origin`. */
  *push({ text, isGame }: TextPart, origin: LineColumn): Steps<Converted[]> {
    if (isGame) {
      yield* this.endJson();
      if (jsonFormAt(text, 0) === 'json') this.json = { splitter: new JsonSplitter(), place: origin };
    }
    if (this.json) {
      const { splitter } = this.json;
      for (const value of splitter.push(text)) yield* this.jsonValue(value);
      if (splitter.pendingLength > MAX_JSON_LENGTH) yield* this.endJson();
    } else if (isGame) yield* this.game(text, (game) => locateProblems(game, origin));
    else if (text.trim()) this.results.push({ outcome: this.lastOutcome, text, problems: [] });
    this.lastOutcome = this.results.at(-1)?.outcome ?? this.lastOutcome;
    return this.results.splice(0);
  }

  *finish(): Steps<Converted[]> {
    yield* this.endJson();
    return this.results.splice(0);
  }

  private *game(text: string, locate: (game: Game) => LocatedProblem[]): Steps<void> {
    const game = yield* parseGameInSteps(text, this.options);
    const problems = locate(game).filter(({ severity, code }) => severity !== 'info' || code === 'unsupported-variant');
    const [first] = problems;
    const inner = first?.code === 'json' ? unescapeGames(text) : first?.code === 'no-game' && positionsAsPgn(text);
    if (first && inner && inner !== text) return yield* this.games(inner, first);
    // Sections of tags with no moves read as one game. Each becomes a game once it has its result.
    const events = game.tags.filter(({ name }) => name === 'Event').map(({ start }) => start);
    if (first && events.length > 1) {
      for (const [index, start] of events.entries()) {
        yield* this.games(text.slice(index === 0 ? 0 : start, events[index + 1]), first);
      }
      return;
    }
    if (game.start && !isEmpty(game) && !hasErrors(game)) {
      // Words that were passed over are comments now.
      const left = problems.filter(({ code }) => code !== 'stray-text');
      this.results.push({ outcome: 'converted', text: yield* makeStandardPgn(game, game.start), problems: left });
      return;
    }
    const isPgn = game.tags.length > 0 || (game.start && game.mainLine.unread) || game.mainLine.moves.length > 0;
    const copy = first?.code === 'game-too-large' ? text : `${text.replace(/\r\n?/g, '\n').trim()}\n\n`;
    this.results.push({ outcome: isPgn ? 'copied' : 'no-game', text: copy, problems });
  }

  /** Games that were taken out of other text, and so have no lines and columns of their own. */
  private *games(text: string, place: LineColumn): Steps<void> {
    for (const { start, end } of yield* splitGamesInSteps(text)) {
      yield* this.game(text.slice(start, end), (game) =>
        locateProblems(game, place).map((problem) => {
          const message =
            game.tags.length > 0 ? `In ${excerpt(titleOf(game).name)}: ${problem.message}` : problem.message;
          return { ...problem, line: place.line, column: place.column, message };
        }),
      );
    }
  }

  private *endJson(): Steps<void> {
    yield* this.jsonValue(this.json?.splitter.finish() ?? '');
    this.json = undefined;
  }

  private *jsonValue(text: string): Steps<void> {
    if (!this.json) return;
    const start = jsonStart(text, text.startsWith(',') ? 1 : 0);
    if (start === text.length) return;
    const place = advance(this.json.place, text.slice(0, start));
    this.json.place = advance(this.json.place, text);
    const report = (severity: 'error' | 'warning', message: string, kept = ''): void => {
      const problem = { severity, code: 'json' as const, ...place, token: text.charAt(start), message };
      this.results.push({ outcome: 'no-game', text: kept, problems: [problem] });
    };
    if (text.length > MAX_JSON_LENGTH) {
      return report('error', `This JSON value is over ${MAX_JSON_LENGTH / 1e6} MB. Give one game a line.`, text);
    }
    let value: unknown;
    try {
      value = JSON.parse(text.slice(start));
    } catch {
      return report(
        'error',
        'This JSON is not valid. Look for a missing end, or a stray comma or quote.',
        `${text.trim()}\n\n`,
      );
    }
    let count = 0;
    for (const pgn of gamesInJson(value)) {
      count++;
      if (pgn === undefined) report('warning', `Game ${count} of this JSON comes without its moves, and was left out.`);
      else yield* this.games(pgn, place);
    }
    if (count === 0) report('error', 'This JSON holds no game: no field "pgn" or "moves".', `${text.trim()}\n\n`);
  }
}

/** Converts a whole text, for an editor. The text that comes back holds all that the original held. */
export function* convertText(
  text: string,
  options?: ReadOptions,
): Steps<{ text: string; games: number; problems: LocatedProblem[] }> {
  const converter = new Converter(options);
  const results: Converted[][] = [];
  let origin: LineColumn = { line: 1, column: 1 };
  for (const { start, end } of yield* splitGamesInSteps(text)) {
    results.push(yield* converter.push({ text: text.slice(start, end), isGame: true }, origin));
    origin = advance(origin, text.slice(start, end));
  }
  const all = [...results.flat(), ...(yield* converter.finish())];
  return {
    text: all.map((result) => result.text).join(''),
    games: all.filter(({ outcome }) => outcome === 'converted').length,
    problems: all.flatMap(({ problems }) => problems),
  };
}
