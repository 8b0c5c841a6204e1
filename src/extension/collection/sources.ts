import * as vscode from 'vscode';
import type { RemoteIndex, Source } from '../../collection/workspace-index';
import { type Document, type Subscription, wholeText } from '../../language/document';
import { documentOf, LETTERS_SETTING, lettersFor } from '../documents/document';
import { log } from '../notify';
import { isNote, listWorkspace, watchFiles } from './files';

const ENCODING_SETTING = 'files.encoding';

/** Counts the characters at the two ends of a document that no edit has touched since it was last sent. */
class EditedStretch {
  private untouched: { head: number; tail: number } | undefined;
  readonly subscription: Subscription;

  constructor(
    readonly document: Document,
    private length: number,
  ) {
    this.subscription = document.onDidChange((changes) => {
      for (const { start, end, text } of changes) {
        const { head = Infinity, tail = Infinity } = this.untouched ?? {};
        this.untouched = { head: Math.min(head, start), tail: Math.min(tail, this.length - end) };
        this.length += text.length - (end - start);
      }
    });
  }

  async send(index: RemoteIndex): Promise<void> {
    if (!this.untouched) return;
    const { head, tail } = this.untouched;
    this.untouched = undefined;
    await index.edit(this.document.uri, head, this.document.slice(head, this.length - tail), tail);
  }
}

interface Sent {
  readonly kind: Source['kind'];
  readonly edits?: EditedStretch;
}

const shownUris = (): string[] =>
  vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap(({ input }) => (input instanceof vscode.TabInputText ? input.uri.toString() : []));

/** Not the old side of a diff, nor a copy of one game. */
const isUsersOwn = (uri: vscode.Uri): boolean =>
  ['file', 'untitled'].includes(uri.scheme) || vscode.workspace.fs.isWritableFileSystem(uri.scheme) === true;

/** Keeps one worker's index supplied with the workspace's files, and with the text of those that are being edited. */
export class Sources implements vscode.Disposable {
  private readonly sent = new Map<string, Sent>();
  private readonly expired = new Set<string>();
  private listed: Promise<Map<string, vscode.Uri>> | undefined;
  private withNotes = false;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly index: RemoteIndex,
    private readonly hasDisk: boolean,
    onChange: () => void,
  ) {
    const onDocument = ({ languageId }: vscode.TextDocument): void => {
      if (languageId === 'pgn') onChange();
    };
    this.subscriptions = vscode.Disposable.from(
      watchFiles({
        onListChange: () => {
          this.listed = undefined;
          onChange();
        },
        onChange: (uri) => {
          if (!this.sent.get(uri.toString())?.edits) this.expire(uri.toString());
          if (!isNote(uri)) onChange();
        },
      }),
      vscode.workspace.onDidChangeTextDocument(
        (event) => event.contentChanges.length > 0 && onDocument(event.document),
      ),
      vscode.workspace.onDidOpenTextDocument(onDocument),
      vscode.workspace.onDidCloseTextDocument(onDocument),
      vscode.window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
        const inputs = [...opened, ...closed].map(({ input }) => input);
        if (
          inputs.some(
            (input) => input instanceof vscode.TabInputText && !vscode.workspace.getWorkspaceFolder(input.uri),
          )
        )
          onChange();
      }),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (![LETTERS_SETTING, ENCODING_SETTING].some((name) => event.affectsConfiguration(name))) return;
        for (const uri of this.sent.keys()) this.expire(uri);
        onChange();
      }),
    );
  }

  /** Markdown is left unread until it is first asked for. */
  includeNotes(): void {
    if (!this.withNotes) this.listed = undefined;
    this.withNotes = true;
  }

  /** Sends what has changed since the last call, which must have ended. O(files). */
  async send(repertoires: ReadonlySet<string>): Promise<void> {
    this.listed ??= listWorkspace(this.withNotes).then((uris) => new Map(uris.map((uri) => [uri.toString(), uri])));
    const listed = await this.listed;
    const documents = this.documentsToFollow(listed);
    const updates: [string, Source | undefined][] = [];
    for (const key of new Set([...listed.keys(), ...documents.keys(), ...this.sent.keys()])) {
      const [document, sent] = [documents.get(key), this.sent.get(key)];
      const uri = document?.uri ?? listed.get(key);
      const isMarkdown = document?.languageId === 'markdown' || (uri && isNote(uri));
      const kind = isMarkdown ? 'notes' : repertoires.has(key) ? 'repertoire' : 'games';
      const isCurrent = sent?.kind === kind && sent.edits?.document === (document && documentOf(document));
      if (this.expired.delete(key) || !uri || !isCurrent) {
        sent?.edits?.subscription.dispose();
        this.sent.delete(key);
        updates.push([key, uri && (await this.sourceFor(uri, kind, document))]);
      } else if (sent.edits) await sent.edits.send(this.index);
    }
    if (updates.length > 0) await this.index.update(updates);
  }

  dispose(): void {
    this.subscriptions.dispose();
    for (const { edits } of this.sent.values()) edits?.subscription.dispose();
  }

  private expire(uri: string): void {
    if (this.sent.has(uri)) this.expired.add(uri);
  }

  /** Those of the workspace from their first edit until they are closed, and others while they have a tab. */
  private documentsToFollow(listed: ReadonlyMap<string, vscode.Uri>): Map<string, vscode.TextDocument> {
    const shown = new Set(shownUris());
    const followed = vscode.workspace.textDocuments.filter(({ uri, languageId, isDirty }) => {
      const key = uri.toString();
      if (listed.has(key)) return isDirty || this.sent.get(key)?.edits !== undefined;
      return (
        (languageId === 'pgn' || (languageId === 'markdown' && this.withNotes)) && shown.has(key) && isUsersOwn(uri)
      );
    });
    return new Map(followed.map((document) => [document.uri.toString(), document]));
  }

  private async sourceFor(
    uri: vscode.Uri,
    kind: Source['kind'],
    open?: vscode.TextDocument,
  ): Promise<Source | undefined> {
    if (open) {
      const document = documentOf(open);
      const text = wholeText(document);
      this.sent.set(document.uri, { kind, edits: new EditedStretch(document, text.length) });
      const savedAt = uri.scheme === 'file' ? uri.fsPath : undefined;
      return { kind, text, savedAt, options: { letters: document.letters } };
    }
    this.sent.set(uri.toString(), { kind });
    const letters = lettersFor();
    if (this.hasDisk && uri.scheme === 'file') {
      const scope = { uri, languageId: kind === 'notes' ? 'markdown' : 'pgn' };
      const encoding = vscode.workspace.getConfiguration(undefined, scope).get<string>(ENCODING_SETTING);
      return {
        kind,
        path: uri.fsPath,
        options: { letters, encoding: /^utf/.test(encoding ?? '') ? undefined : encoding },
      };
    }
    try {
      const text = await vscode.workspace.decode(await vscode.workspace.fs.readFile(uri), { uri });
      return { kind, text, options: { letters } };
    } catch (error) {
      log.warn(`${uri.path} is left out of the index: ${(error as Error).message}`);
      return undefined;
    }
  }
}
