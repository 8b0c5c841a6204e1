// The files that the repertoire settings name, and the command that changes those.

import * as vscode from 'vscode';
import { COLORS, type Color, sideName } from '../../chess/piece';
import { activeEditor } from '../documents/active';
import { nameOf } from '../documents/document';
import { showInfo } from '../notify';
import { findFiles, PGN_FILES } from './files';

export const SECTION = 'plyline.repertoire';

function entriesFor(side: Color, folder?: vscode.Uri): string[] {
  const setting = vscode.workspace.getConfiguration(SECTION, folder).get<unknown>(side);
  return [setting].flat().flatMap((name) => (typeof name === 'string' && name.trim()) || []);
}

const isAlike = (one: string, other: string): boolean =>
  one.normalize().toLowerCase() === other.normalize().toLowerCase();

/** As the disk spells it. A file system that ignores case would open it under any spelling, as a different document. */
async function asStored(base: vscode.Uri, path: string): Promise<vscode.Uri> {
  let uri = base;
  for (const part of path.split('/').filter(Boolean)) {
    const names = (await vscode.workspace.fs.readDirectory(uri).then(undefined, () => [])).map(([name]) => name);
    uri = vscode.Uri.joinPath(uri, names.includes(part) ? part : (names.find((name) => isAlike(name, part)) ?? part));
  }
  return uri;
}

const inAnyCase = (pattern: string): string =>
  pattern.replace(/\[[^\]]*\]|[a-z]/gi, (part) =>
    part.length > 1 ? part : `[${part.toLowerCase()}${part.toUpperCase()}]`,
  );

/** A file, a folder or a pattern. Empty if there is no such thing. */
async function filesNamed(name: string, folder: vscode.Uri | undefined): Promise<vscode.Uri[]> {
  const path = name.replaceAll('\\', '/');
  const root = /^(?:[a-z]:|\/\/[^/]+\/[^/]+)?\//i.exec(path)?.[0];
  const base = root ? vscode.Uri.file(root) : folder;
  if (!base) return [];
  if (!root && path.includes('*')) return findFiles(base, inAnyCase(path));
  const uri = await asStored(base, path.slice(root?.length));
  const stat = await vscode.workspace.fs.stat(uri).then(undefined, () => undefined);
  if (!stat) return [];
  return stat.type & vscode.FileType.Directory ? findFiles(uri, PGN_FILES) : [uri];
}

interface Named {
  readonly entry: string;
  readonly files: readonly vscode.Uri[];
  /** It starts with `!`, which is not part of a file's name. */
  readonly takesOut: boolean;
}

async function lookUp(entry: string, folder: vscode.Uri | undefined): Promise<Named> {
  const files = await filesNamed(entry, folder);
  const takesOut = files.length === 0 && entry.startsWith('!');
  return { entry, files: takesOut ? await filesNamed(entry.slice(1), folder) : files, takesOut };
}

const lookUpAll = (side: Color, folder: vscode.Uri | undefined): Promise<Named[]> =>
  Promise.all(entriesFor(side, folder).map((entry) => lookUp(entry, folder)));

/** In the order of the entries, of which a later one overrules an earlier. */
function filesOf(entries: readonly Named[]): Map<string, vscode.Uri> {
  const found = new Map<string, vscode.Uri>();
  for (const { files, takesOut } of entries) {
    for (const uri of files) {
      if (takesOut) found.delete(uri.toString());
      else found.set(uri.toString(), uri);
    }
  }
  return found;
}

/** `unknown` are the entries that name nothing in any folder of the workspace. */
export async function listRepertoire(side: Color): Promise<{ files: vscode.Uri[]; unknown: string[] }> {
  const folders = vscode.workspace.workspaceFolders?.map(({ uri }) => uri) ?? [undefined];
  const entries = (await Promise.all(folders.map((folder) => lookUpAll(side, folder)))).flat();
  const known = new Set(
    entries.filter(({ files, takesOut }) => takesOut || files.length > 0).map(({ entry }) => entry),
  );
  return {
    files: [...filesOf(entries).values()],
    unknown: entries.map(({ entry }) => entry).filter((entry) => !known.has(entry)),
  };
}

/** Adds a file to one side's setting, and takes it out of the other's. */
export async function useAsRepertoire(clicked?: unknown): Promise<void> {
  const uri = clicked instanceof vscode.Uri ? clicked : activeEditor()?.document.uri;
  const folder = uri && vscode.workspace.getWorkspaceFolder(uri);
  if (!uri || !folder) return void showInfo('Open a PGN file that is saved in this workspace first.');
  const choices = [
    ...COLORS.map((side) => ({ label: `For ${sideName(side)}`, side })),
    { label: 'For neither', side: undefined },
  ];
  const chosen = await vscode.window.showQuickPick(choices, { title: `Use ${nameOf(uri)} as a repertoire` });
  if (!chosen) return;
  const path = vscode.workspace.asRelativePath(uri, false);
  const isItself = ({ entry, files }: Named): boolean =>
    `${files}` === `${uri}` && /\.pgn$/i.test(entry) && !entry.includes('*');
  for (const side of COLORS) {
    const [entries, isWanted] = [await lookUpAll(side, folder.uri), side === chosen.side];
    if (filesOf(entries).has(`${uri}`) === isWanted) continue;
    const others = entries.filter((each) => !isItself(each));
    const own = filesOf(others).has(`${uri}`) === isWanted ? [] : [isWanted ? path : `!${path}`];
    await vscode.workspace
      .getConfiguration(SECTION, folder.uri)
      .update(side, [...others.map(({ entry }) => entry), ...own]);
  }
}
