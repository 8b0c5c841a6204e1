import { followsBlankLine, indentStart, matchEnd, skipSpacesBack } from '../../text/spacing';
import { RESULT_SOURCE } from '../result';
import { TAG_START_SOURCE } from './tag';

export interface CommentExtent {
  readonly end: number;
  /** `open-brace`: closed, but it holds a `{` of its own, so an earlier `}` may be missing. */
  readonly state: 'closed' | 'open-brace' | 'unclosed';
  /** More text could change the answer. */
  readonly lookedToEnd: boolean;
}

/** It holds nothing that could be another comment or a tag. */
const PLAIN_COMMENT = /\{[^{}[\\]{0,999}(?:\[%[^{}[\\]{0,999}){0,9}\}/y;
/** A brace, or what may be the start of another game. */
const LANDMARK = new RegExp(`[{}]|${TAG_START_SOURCE}|[\\r\\n]1\\.(?!\\.)`, 'g');
const ENDS_IN_RESULT = new RegExp(`${RESULT_SOURCE}$`);
const TWO_TAGS = new RegExp(`[^\\]]{1,300}\\]\\s{0,9}${TAG_START_SOURCE}`, 'y');
/** Deeper than any real nesting. Giving up here keeps a run of unclosed comments linear. */
const MAX_NESTING = 3;

function nextLandmark(text: string, from: number): RegExpExecArray | null {
  LANDMARK.lastIndex = from;
  return LANDMARK.exec(text);
}

function textBefore(text: string, at: number): string {
  const end = skipSpacesBack(text, at);
  return text.slice(Math.max(0, end - 30), end);
}

/** `likely` is the head of a game as files have it; `possible` is any other tag that starts a line. */
function gameStartAt(text: string, at: number): 'likely' | 'possible' | undefined {
  const before = textBefore(text, at);
  if (ENDS_IN_RESULT.test(before)) return 'likely';
  if (text[at] !== '[' || indentStart(text, at) === undefined) return undefined;
  const isFirstTag = !before.endsWith('"]');
  return isFirstTag && (followsBlankLine(text, at) || matchEnd(TWO_TAGS, text, at)) ? 'likely' : 'possible';
}

/**
 * Finds the end of the comment that opens at `start`. The standard says "at the first `}`", but people nest
 * comments, some programs write `\}`, and a forgotten `}` must not swallow the games that follow.
 */
export function scanComment(text: string, start: number): CommentExtent {
  const plainEnd = matchEnd(PLAIN_COMMENT, text, start);
  if (plainEnd) return { end: plainEnd, state: 'closed', lookedToEnd: false };
  let depth = 1;
  let firstClose: number | undefined;
  let possibleGame: number | undefined;
  let likelyGame: number | undefined;
  let mark = nextLandmark(text, start + 1);
  for (; mark; mark = nextLandmark(text, mark.index + mark[0].length)) {
    const at = mark.index;
    if (mark[0] === '}') {
      firstClose ??= at + 1;
      if (depth > 1) depth--;
      else if (text[at - 1] !== '\\') return { end: at + 1, state: 'closed', lookedToEnd: false };
      else {
        const next = nextLandmark(text, at + 1);
        if (next?.[0] !== '}') return { end: at + 1, state: 'closed', lookedToEnd: !next };
      }
    } else if (mark[0] === '{') {
      if (possibleGame !== undefined || (++depth > MAX_NESTING && firstClose)) break;
    } else {
      const game = gameStartAt(text, at);
      const isSecondHeader = game === 'likely' && text[at] === '[' && likelyGame !== undefined;
      if (isSecondHeader || (game && firstClose)) break;
      if (game) possibleGame ??= at;
      if (game === 'likely') likelyGame ??= at;
    }
  }
  const lookedToEnd = !mark;
  if (firstClose) return { end: firstClose, state: 'open-brace', lookedToEnd };
  return { end: skipSpacesBack(text, likelyGame ?? possibleGame ?? text.length), state: 'unclosed', lookedToEnd };
}
