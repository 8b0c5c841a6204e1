import { skipSpaces } from '../../text/spacing';
import { finish } from '../../text/steps';
import { MAX_GAME_LENGTH } from '../game';
import { findGameEnd, type GameEnd } from './split';

/** The parts of a stream add up to the whole of it. */
export interface TextPart extends Pick<GameEnd, 'plain'> {
  readonly text: string;
  /** False for a blank file, and for the later parts of a game that is too large to hold. */
  readonly isGame: boolean;
}

/** An Event tag on a line of its own, or any tag or a first move after a result or a blank line. */
const NEXT_GAME = /(?<=[\r\n]\ufeff?)\[Event "|(?<=(?:\d-[01]|1\/2|\*) ?(?:\r?\n|\r)|\n\r?\n|\r\r)(?:\[\w+ "|1\.[^.])/;
/** Enough for `NEXT_GAME` to match across two chunks. */
const OVERLAP = 100;

/** A CRLF that was cut in two would count as two lines. */
const overlapStart = (text: string): number => Math.max(0, text.length - OVERLAP - Number(text.at(-OVERLAP) === '\n'));
/** Room to see past the end of a game that is just within the limit. */
const MAX_PENDING = MAX_GAME_LENGTH + 65_536;

/**
 * Splits text that arrives in chunks as `splitGames` would, holding little more than one game. The parts are found as
 * they are taken, so a game that is parsed at once is still in the core. Take all of them before the next chunk.
 */
export class GameSplitter {
  private pending = '';
  /** An unfinished game is scanned again only once it has doubled, which keeps the total work linear. */
  private scanAtLength = 0;
  private isSkipping = false;

  push(chunk: string): Iterable<TextPart> {
    this.pending += chunk;
    return this.pending.length < this.scanAtLength ? [] : this.take(false);
  }

  finish(): Iterable<TextPart> {
    return this.take(true);
  }

  private *take(isLast: boolean): Generator<TextPart> {
    if (this.isSkipping) yield this.skip(isLast);
    const text = this.pending;
    let start = 0;
    while (start < text.length && !this.isSkipping) {
      let { end, isSettled, plain } = finish(findGameEnd(text, start));
      if (!isSettled && !isLast && text.length - start <= MAX_PENDING) break;
      this.isSkipping = !isLast && end === text.length;
      if (this.isSkipping) end = overlapStart(text);
      yield { text: text.slice(start, end), isGame: skipSpaces(text, start) < end, plain };
      start = end;
    }
    this.pending = text.slice(start);
    this.scanAtLength = Math.min(2 * this.pending.length, MAX_PENDING + 1);
  }

  /** Passes on the rest of a game that is too large, up to the next game. */
  private skip(isLast: boolean): TextPart {
    const text = this.pending;
    const header = text.search(NEXT_GAME);
    this.isSkipping = header < 0;
    const end = header >= 0 ? header : isLast ? text.length : overlapStart(text);
    this.pending = text.slice(end);
    return { text: text.slice(0, end), isGame: false };
  }
}
