import * as vscode from 'vscode';
import { type Fetched, fetchGames, summaryOf } from '../../collection/fetch/fetch';
import { type FetchedGame, type HeldGames, heldIn, Inserter } from '../../collection/fetch/held';
import { type Source, siteOf, sitesFrom, userAgentOf } from '../../collection/fetch/source';
import { parseTags } from '../../pgn/read/parse';
import { splitGamesInSteps } from '../../pgn/read/split';
import { applyEdits, type Edit, shifted } from '../../text/edit';
import { runInSlices, type Steps } from '../../text/steps';
import { withActivity } from '../activity';
import { documentOf, nameOf } from '../documents/document';
import { ensureEditable } from '../documents/edit';
import { canEncode } from '../documents/encoding';
import type { Platform } from '../engines/platform';
import { log, showInfo, showWarning } from '../notify';
import { askDates, askSource, type Dates, fileFor } from './fetch-questions';

const RECENT_KEY = 'fetch.recent.1';
const MOST_RECENT = 5;

/** The sites ask for one request at a time, and two runs would add the same games. */
let isFetching = false;

async function openIfPresent(uri: vscode.Uri): Promise<vscode.TextDocument | undefined> {
  const isPresent = await vscode.workspace.fs.stat(uri).then(Boolean, () => false);
  return isPresent ? vscode.workspace.openTextDocument(uri) : undefined;
}

function* insertions(text: string, games: readonly FetchedGame[]): Steps<Edit[]> {
  const inserter = new Inserter(games);
  const ranges = yield* splitGamesInSteps(text);
  if (ranges.length === 0) return inserter.editsFor(text, true);
  const edits: Edit[] = [];
  for (const { start, end } of ranges) {
    for (const edit of inserter.editsFor(text.slice(start, end), end === text.length)) edits.push(shifted(edit, start));
    yield;
  }
  return edits;
}

/** Through the document, so that unsaved changes stay. It is saved only if it had none. */
async function addTo(uri: vscode.Uri, games: readonly FetchedGame[]): Promise<void> {
  const document = await openIfPresent(uri);
  if (!document) {
    const text = applyEdits('', new Inserter(games).editsFor('', true));
    return vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(text));
  }
  if (!(await canEncode(document, games.map(({ text }) => text).join(''))))
    throw new Error(`${nameOf(uri)} is in an encoding that lacks letters of the new games. Save it as UTF-8.`);
  for (;;) {
    const { version } = document;
    const edits = await runInSlices(insertions(document.getText(), games), () => document.version !== version);
    if (!edits || document.version !== version) continue;
    const wasSaved = !document.isDirty;
    if (await documentOf(document).apply(edits)) return void (wasSaved && (await document.save()));
    if (document.version === version) throw new Error(`${nameOf(uri)} could not be changed.`);
  }
}

function download(
  source: Source,
  held: HeldGames,
  dates: Dates,
  platform: Platform,
  version: string,
): Promise<Fetched> {
  const { environment, reviewFolder: cache } = platform;
  const sites = sitesFrom(environment ?? {}, environment && userAgentOf(version));
  return withActivity(`Fetching from ${siteOf(source)}`, ({ signal }, onProgress) => {
    const onNotice = (message: string): void => {
      log.warn(message);
      onProgress(message);
    };
    return fetchGames(source, held, { ...dates, sites, cache, signal, onProgress, onNotice });
  });
}

/** As the site spells it, which may differ in letter case from what was typed. */
function playerIn(games: readonly FetchedGame[], { name }: Source): string | undefined {
  return parseTags(games[0]?.text ?? '').find(({ value }) => value.toLowerCase() === name.toLowerCase())?.value;
}

async function report(fetched: Fetched, source: Source, uri: vscode.Uri, { since, until }: Dates): Promise<void> {
  const summary = summaryOf(fetched, source, nameOf(uri), Boolean(since ?? until));
  const player = source.kind === 'study' ? undefined : playerIn(fetched.games, source);
  const buttons = player ? ['Show Insights'] : [];
  if (await (fetched.failure ? showWarning : showInfo)(summary, ...buttons))
    await vscode.commands.executeCommand('plyline.showInsights', { uri, player });
}

export async function fetchIntoFile(context: vscode.ExtensionContext, platform: Platform): Promise<void> {
  if (isFetching) return void showInfo('Games are being fetched already. Wait for that, or cancel it.');
  const recent = context.globalState.get<Source[]>(RECENT_KEY, []);
  const source = await askSource(recent);
  const dates = source && (await askDates(source));
  const uri = source && dates && (await fileFor(source));
  if (!source || !dates || !uri || isFetching) return;
  isFetching = true;
  try {
    const document = await openIfPresent(uri);
    if (document && !(await ensureEditable(document))) return;
    const held = await runInSlices(heldIn(document?.getText() ?? ''), () => false);
    if (!held) return;
    const fetched = await download(source, held, dates, platform, context.extension.packageJSON.version);
    if (fetched.games.length > 0) {
      await addTo(uri, fetched.games);
      await vscode.window.showTextDocument(uri, { preview: false });
      const others = recent.filter(({ kind, name }) => kind !== source.kind || name !== source.name);
      await context.globalState.update(RECENT_KEY, [source, ...others].slice(0, MOST_RECENT));
    }
    void report(fetched, source, uri, dates);
  } catch (error) {
    void showWarning((error as Error).message);
  } finally {
    isFetching = false;
  }
}
