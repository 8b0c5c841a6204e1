// Asks whose games to fetch, of which dates, and into which file.

import * as vscode from 'vscode';
import { parseDate } from '../../collection/date';
import { parseSource, type Source, siteOf } from '../../collection/fetch/source';
import type { GameFilter } from '../../collection/filter';

export type Dates = Pick<GameFilter, 'since' | 'until'>;
type SourceItem = vscode.QuickPickItem & { readonly source: Source };

const TITLE = 'Fetch Games';

function sourcesFor(typed: string): Source[] {
  const whole = parseSource(typed);
  return whole ? [whole] : ['lichess', 'chess.com'].flatMap((site) => parseSource(`${site}:${typed.trim()}`) ?? []);
}

/** With nothing typed, it offers the `recent` ones. */
export function askSource(recent: readonly Source[]): Promise<Source | undefined> {
  const picker = vscode.window.createQuickPick<SourceItem>();
  const list = (typed: string): void => {
    picker.items = (typed.trim() ? sourcesFor(typed) : recent).map((source) => ({
      label: `${source.kind === 'study' ? 'Study ' : ''}${source.name} on ${siteOf(source)}`,
      alwaysShow: true,
      source,
    }));
  };
  return new Promise<Source | undefined>((resolve) => {
    const placeholder = 'A user name on Lichess or chess.com, or the address of a Lichess study';
    // The address may have to be copied from a browser.
    Object.assign(picker, { title: TITLE, placeholder, ignoreFocusOut: true });
    picker.onDidChangeValue(list);
    picker.onDidAccept(() => {
      // Enter can come before the list has caught up with the typing.
      const offered = picker.items.map(({ source }) => source);
      const selected = picker.selectedItems[0]?.source;
      const chosen = offered.find(({ kind, name }) => kind === selected?.kind && name === selected.name) ?? offered[0];
      if (chosen) resolve(chosen);
    });
    picker.onDidHide(() => resolve(undefined));
    list('');
    picker.show();
  }).finally(() => picker.dispose());
}

function parseDates(text: string): Dates | undefined {
  const [, first = '', last = ''] = /^\s*([\d./-]*)\s*(?:to\s*([\d./-]+))?\s*$/i.exec(text) ?? [];
  const [since, until] = [parseDate(first), parseDate(last)];
  const isSound =
    !since === !first && !until === !last && (since || until) && (!until || since.slice(0, until.length) <= until);
  return isSound ? { since: since || undefined, until: until || undefined } : undefined;
}

export async function askDates({ kind }: Source): Promise<Dates | undefined> {
  if (kind === 'study') return {};
  const daysAgo = (days: number): Dates => ({
    since: new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10),
  });
  const choice = await vscode.window.showQuickPick(
    [
      { label: 'The last 3 months', dates: daysAgo(92) },
      { label: 'The last year', dates: daysAgo(366) },
      { label: 'All games', description: kind === 'lichess' ? 'Lichess sends 1,200 a minute' : '', dates: {} },
      { label: 'Other dates...' },
    ],
    { title: TITLE, placeHolder: 'Which games? Those that the file has already are left as they are' },
  );
  if (!choice || choice.dates) return choice?.dates;
  const advice = 'Such as 2024, 2024-06 to 2024-09, or to 2023-12-31';
  const validateInput = (text: string): string | undefined => (parseDates(text) ? undefined : advice);
  const text = await vscode.window.showInputBox({
    title: TITLE,
    prompt: `From when, and to when? ${advice}`,
    validateInput,
  });
  return text === undefined ? undefined : parseDates(text);
}

/** A file named after the source, in the open folder. With no folder the user chooses. */
export async function fileFor({ kind, name }: Source): Promise<vscode.Uri | undefined> {
  const file = kind === 'study' ? `study-${name}.pgn` : `${name.toLowerCase()}-${kind.replace('.', '')}.pgn`;
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  if (!folder) return vscode.window.showSaveDialog({ title: TITLE, saveLabel: 'Add Games', filters: { PGN: ['pgn'] } });
  // It may have been moved into a subfolder.
  const [found] = await vscode.workspace.findFiles(`**/${file}`, undefined, 1);
  return found ?? vscode.Uri.joinPath(folder, file);
}
