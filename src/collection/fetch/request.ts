// Plyline's only use of the network. It goes through the global `fetch`, to which VS Code applies its proxy settings.

import { parseTags } from '../../pgn/read/parse';
import { GameSplitter } from '../../pgn/read/split-stream';
import { findTag } from '../../pgn/tree';

/** Its message is written for the user. */
export class FetchError extends Error {}
/** The connection ended early, so asking again may help. */
export class CutError extends FetchError {}
/** The site says that there is no such thing. */
export class MissingError extends FetchError {}

export interface Connection {
  /** Its name, for messages. */
  readonly site: string;
  readonly userAgent?: string;
  readonly signal: AbortSignal;
  /** Told of what holds the work up, or is passed over. */
  readonly onNotice: (message: string) => void;
}

/** As Lichess asks. */
const USUAL_WAIT_S = 60;
const LONGEST_WAIT_S = 300;
const MOST_WAITS = 2;
const SILENCE_MS = 60_000;

export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resume) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      resume();
    };
    const timer = setTimeout(end, signal.aborted ? 0 : ms);
    signal.addEventListener('abort', end);
  });
}

const isPage = ({ headers }: Response): boolean => /html/i.test(headers.get('content-type') ?? '');

const pageError = (site: string, status = 200): FetchError =>
  new FetchError(
    `${site} sent a web page in place of games (status ${status}). The site may be down, or a proxy or a sign-in page may be in the way.`,
  );

function refusal(response: Response, { site }: Connection): FetchError {
  const { status } = response;
  if (status === 429)
    return new FetchError(`${site} is still limiting requests (status 429). Try again in a few minutes.`);
  if (status >= 500) return new FetchError(`${site} has trouble of its own (status ${status}). Try again later.`);
  if (status === 404 && isPage(response)) {
    // Lichess answers so for an unknown name, and for a request that it does not like.
    return new MissingError(` It sent a web page with status 404, so the request may also have been turned away.`);
  }
  if (isPage(response)) return pageError(site, status);
  if (status === 404 || status === 410) return new MissingError('');
  return new FetchError(`${site} refused the request (status ${status}). What was asked for may be private.`);
}

function failure(error: unknown, { site }: Connection, hasAnswered: boolean): FetchError {
  if (error instanceof FetchError) return error;
  const { cause, message } = error as { cause?: { code?: string; message?: string }; message: string };
  if (hasAnswered || /SOCKET|ECONNRESET/.test(cause?.code ?? ''))
    return new CutError(`The connection to ${site} was cut.`);
  const detail = cause?.code ?? cause?.message ?? message;
  return new FetchError(`${site} cannot be reached (${detail}). Check the connection and the proxy settings.`);
}

/** The text at an address, as it arrives. After a 429 it waits, and asks again. */
export async function* download(address: string, accept: string, connection: Connection): AsyncGenerator<string> {
  const { site, userAgent, signal, onNotice } = connection;
  const own = new AbortController();
  const watched = <T>(work: Promise<T>): Promise<T> => {
    const timer = setTimeout(() => own.abort(new FetchError(`${site} has sent nothing for a minute.`)), SILENCE_MS);
    return work.finally(() => clearTimeout(timer));
  };
  const headers = { Accept: accept, ...(userAgent && { 'User-Agent': userAgent }) };
  const ask = (): Promise<Response> => watched(fetch(address, { headers, credentials: 'omit', signal: own.signal }));
  const stop = (): void => own.abort();
  signal.addEventListener('abort', stop);
  let body: ReadableStreamDefaultReader<Uint8Array> | undefined;
  try {
    signal.throwIfAborted();
    let response = await ask();
    for (let waits = 0; response.status === 429 && waits < MOST_WAITS; waits++) {
      const seconds = Number(/^\d+$/.exec(response.headers.get('retry-after') ?? '')?.[0] ?? USUAL_WAIT_S);
      if (seconds > LONGEST_WAIT_S) break;
      await response.body?.cancel();
      onNotice(`${site} asks for a pause (status 429). Waiting ${seconds} s.`);
      await pause(1000 * seconds, signal);
      response = await ask();
    }
    if (!response.ok) throw refusal(response, connection);
    body = response.body?.getReader();
    const decoder = new TextDecoder();
    for (let isFirst = true; body; ) {
      const { done, value } = await watched(body.read());
      if (done) break;
      const text = decoder.decode(value, { stream: true });
      if (isFirst && /^\s*</.test(text)) throw pageError(site);
      isFirst &&= !text.trim();
      yield text;
    }
  } catch (error) {
    throw failure(error, connection, body !== undefined);
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
  }
}

/** It has tags, and ends in the result that they give, outside any comment. */
function isWhole(text: string): boolean {
  const tags = parseTags(text);
  const ending = /[\s})](1-0|0-1|1\/2-1\/2|\*)$/.exec(text.trimEnd().slice(-10))?.[1];
  const isOutside = text.lastIndexOf('{') <= text.lastIndexOf('}');
  return tags.length > 0 && isOutside && ending !== undefined && ending === (findTag(tags, 'Result')?.value ?? ending);
}

/** The whole games at an address, without the space around them. Those before a cut come before its error. */
export async function* downloadGames(address: string, connection: Connection): AsyncGenerator<string> {
  const splitter = new GameSplitter();
  const { site } = connection;
  const checked = (text: string): string => {
    if (parseTags(text).length === 0) throw new FetchError(`${site} sent something that is not PGN. Try again later.`);
    return text.trim();
  };
  let error: unknown;
  try {
    for await (const chunk of download(address, 'application/x-chess-pgn', connection)) {
      for (const { text } of splitter.push(chunk)) yield checked(text);
    }
  } catch (thrown) {
    error = thrown;
  }
  const rest = [...splitter.finish()].filter(({ isGame }) => isGame).map(({ text }) => text);
  const last = rest.pop();
  for (const text of rest) yield checked(text);
  if (last !== undefined && isWhole(last)) yield last.trim();
  else if (last !== undefined && !error) {
    // A proxy can end a cut answer as if it were complete.
    if (!last.trimStart().startsWith('[')) checked(last);
    error = new CutError(`The connection to ${site} was cut.`);
  }
  if (error) throw error;
}
