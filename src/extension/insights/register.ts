import * as vscode from 'vscode';
import { identityOf } from '../../collection/insights/choose';
import { type Insights, makeInsights } from '../../collection/insights/insights';
import { InsightsPage, makeNoticePage, type PageMessage } from '../../collection/insights/page';
import { type NotedMove, type PlayedGame, playedGame } from '../../collection/insights/played-game';
import type { ReviewedGame } from '../../collection/insights/reviews';
import { makeSavedTab, parseSavedTab } from '../../collection/insights/saved-tab';
import { type Document, inBackground } from '../../language/document';
import { gamesOf, readAllAhead } from '../../language/document-games';
import { groupBy } from '../../text/aggregate';
import type { Steps } from '../../text/steps';
import { excerpt } from '../../text/words';
import { addReview } from '../annotation/reviews';
import { findInEditor } from '../collection/open';
import { documentOf, nameOf } from '../documents/document';
import { showWarning } from '../notify';
import type { Services } from '../services';
import { chooseSubject, type Subject, subjectOf } from './choose';
import { drillMistakes, showPuzzles } from './puzzles';
import { workOnGames } from './run';

/** VS Code stores this with the panel's state, so it can never change. */
const VIEW_TYPE = 'plyline.insights';
const WEBVIEW = { enableScripts: true, localResourceRoots: [] };

type ShownGame = PlayedGame & Pick<ReviewedGame, 'searched' | 'source'>;

export function registerInsights(services: Services): void {
  const { context, collection } = services;
  const everybody = { label: 'Both sides of every game' };
  context.subscriptions.push(
    vscode.commands.registerCommand('plyline.showInsights', async (argument?: unknown) => {
      const subject = await chooseSubject(argument, collection, 'Show Insights');
      const study = subject && (await studyGames(services, subject));
      if (!study) return;
      const options = { ...WEBVIEW, enableFindWidget: true, retainContextWhenHidden: true };
      // In the first column, so that the board opens beside it and covers nothing.
      showInsights(services, vscode.window.createWebviewPanel(VIEW_TYPE, '', vscode.ViewColumn.One, options), study);
    }),
    vscode.commands.registerCommand('plyline.makePuzzles', async (argument?: unknown) => {
      const subject = await chooseSubject(argument, collection, 'Make Puzzles from My Mistakes', [everybody]);
      if (subject) await showPuzzles(services, subject);
    }),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: async (panel, state) => void revive(services, panel, state),
    }),
  );
}

interface Study {
  readonly subject: Subject;
  readonly games: readonly ShownGame[];
  readonly insights: Insights;
}

async function studyGames(services: Services, subject: Subject): Promise<Study | undefined> {
  const run = await workOnGames(services, subject, 'Reviewing games', async (reviewed) => {
    const game = await playedGame(reviewed);
    return game && { ...game, searched: reviewed.searched, source: reviewed.source };
  });
  if (!run) return undefined;
  const games = run.results.flatMap((game) => game ?? []);
  return { subject, games, insights: makeInsights(subject.player ?? '', games, run.choice.copies) };
}

/** From the games as they are now. */
async function revive(services: Services, panel: vscode.WebviewPanel, state: unknown): Promise<void> {
  const tab = parseSavedTab(state);
  if (!tab) return void panel.dispose();
  let isOpen = true;
  panel.onDidDispose(() => {
    isOpen = false;
  });
  panel.webview.options = WEBVIEW;
  panel.webview.html = makeNoticePage(tab, 'Reading the games…');
  const study = await studyGames(services, subjectOf(tab, services.collection)).catch((error: Error) => error);
  if (!isOpen) return;
  if (study && !(study instanceof Error)) return showInsights(services, panel, study);
  const cause = study?.message ?? 'No game was found, or the review was stopped.';
  panel.webview.html = makeNoticePage(tab, `These insights could not be made again. ${cause}`);
}

function showInsights(services: Services, panel: vscode.WebviewPanel, study: Study): void {
  const { subject, games, insights } = study;
  const page = new InsightsPage(insights, makeSavedTab(subject));
  panel.title = `Insights: ${excerpt(insights.player)}`;
  panel.iconPath = vscode.Uri.joinPath(services.context.extensionUri, 'media', 'icon.png');
  panel.webview.html = page.html;
  /** A second click must not start the searches again. */
  let isSearching = false;
  panel.webview.onDidReceiveMessage(async (message: PageMessage) => {
    if (message.type === 'list') await panel.webview.postMessage({ ...message, html: page.list(message.figure) });
    else if (message.type === 'drill') {
      if (isSearching) return;
      isSearching = true;
      const moves = message.figure === undefined ? undefined : page.movesOf(message.figure);
      await drill(services, study, moves).finally(() => {
        isSearching = false;
      });
    } else {
      const move = page.movesOf(message.figure)[message.move];
      const game = games.find(({ facts }) => facts === move?.game);
      if (move && game) await openMove(move, game);
    }
  });
}

/** From the games as the page saw them, whatever has happened to their files since. */
function drill(services: Services, { subject, games }: Study, moves?: readonly NotedMove[]): Promise<void> {
  const byGame = groupBy(moves ?? [], ({ game }) => game);
  const wanted = games.filter(({ facts }) => !moves || byGame.has(facts));
  const pliesOf = ({ facts }: ShownGame) => new Set(byGame.get(facts)?.map(({ ply }) => ply));
  const chosen = moves && new Map(wanted.map((game) => [game.identity, pliesOf(game)]));
  return drillMistakes(services, { ...subject, games: async () => wanted.map(({ source }) => source) }, chosen);
}

/** The file may have changed since the page was made, as when it has been annotated. The nearest games are tried first. */
function* findMove(document: Document, near: number, { identity }: PlayedGame, ply: number): Steps<number | undefined> {
  const games = gamesOf(document);
  const first = games.indexAt(near) ?? 0;
  for (const index of [...Array(games.count).keys()].sort((a, b) => Math.abs(a - first) - Math.abs(b - first))) {
    const { offset, game } = yield* games.read(index);
    const node = game.mainLine.moves[ply - 1];
    if (node && identityOf(game) === identity) return offset + node.start;
    yield;
  }
  return undefined;
}

/** The board gets the review too, so that it says what the page says. */
async function openMove({ ply }: NotedMove, game: ShownGame): Promise<void> {
  const { file, line, column } = game.facts;
  const uri = vscode.Uri.parse(file);
  const found = await findInEditor({ uri: file, line, column }).catch(() => undefined);
  if (!found) return void showWarning(`${nameOf(uri)} cannot be opened any more.`);
  const [document, near] = [documentOf(found.document), found.offset];
  await readAllAhead(document, near);
  const offset = await inBackground(document, findMove(document, near, game, ply));
  if (offset === undefined)
    return void showWarning(`That game has changed in ${nameOf(uri)}. Show the insights again.`);
  if (game.searched) addReview(document, { offset, lost: false }, game.searched);
  await vscode.commands.executeCommand('plyline.openBoard', { uri: document.uri, offset });
}
