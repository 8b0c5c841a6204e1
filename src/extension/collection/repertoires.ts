import * as vscode from 'vscode';
import { COLORS, type Color, sideName } from '../../chess/piece';
import { type Answer, Repertoire } from '../../collection/repertoire/repertoire';
import { dialectOf, inBackground, wholeText } from '../../language/document';
import { Debouncer } from '../../text/debouncer';
import { listOf } from '../../text/words';
import { documentOf, LETTERS_SETTING, nameOf } from '../documents/document';
import { toEditorRange } from '../documents/ranges';
import { DIAGNOSTIC_SOURCE } from '../language/diagnostics';
import { log, showWarning } from '../notify';
import { watchFiles } from './files';
import { listRepertoire, SECTION } from './repertoire-files';

const TYPING_PAUSE_MS = 400;

interface Loaded {
  readonly repertoire: Repertoire;
  readonly documents: readonly vscode.TextDocument[];
  readonly state: string;
}

const stateOf = (documents: readonly vscode.TextDocument[]): string =>
  documents.map((each) => `${each.uri} ${each.version} ${each.isClosed} ${dialectOf(documentOf(each))}`).join('\n');

/** Reads the repertoires that the settings name, and flags their rival answers once one of their files is open. */
export class Repertoires implements vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('plyline.repertoire');
  private readonly files = new Map<Color, Promise<vscode.Uri[]>>();
  private readonly loaded = new Map<Color, Loaded>();
  private readonly warned = new Set<string>();
  private readonly subscriptions: vscode.Disposable[];
  private watcher: vscode.Disposable | undefined;
  private readonly checks = new Debouncer<void>(
    () => this.publish().catch((error) => log.error(error)),
    TYPING_PAUSE_MS,
  );

  constructor(private readonly onChange: () => void) {
    const { workspace } = vscode;
    const onDocument = (document: vscode.TextDocument): void => {
      if (document.languageId === 'pgn') void this.onTouched(document.uri);
    };
    this.subscriptions = [
      this.diagnostics,
      workspace.onDidOpenTextDocument(onDocument),
      workspace.onDidChangeTextDocument(
        ({ document, contentChanges }) => contentChanges.length > 0 && onDocument(document),
      ),
      workspace.onDidChangeConfiguration((event) => {
        if ([SECTION, LETTERS_SETTING].some((name) => event.affectsConfiguration(name))) this.listAgain();
      }),
    ];
    workspace.textDocuments.forEach(onDocument);
  }

  async allFiles(): Promise<Set<string>> {
    return new Set((await Promise.all(COLORS.map((side) => this.filesOf(side)))).flat().map(String));
  }

  async sideOf(uri: string): Promise<Color | undefined> {
    for (const side of COLORS) if ((await this.filesOf(side)).map(String).includes(uri)) return side;
    return undefined;
  }

  /** As its files now read, unsaved edits included. It is empty if none is set. */
  async of(side: Color): Promise<Repertoire> {
    return (await this.load(side)).repertoire;
  }

  both(): Promise<Repertoire[]> {
    return Promise.all(COLORS.map((side) => this.of(side)));
  }

  dispose(): void {
    this.checks.dispose();
    this.watcher?.dispose();
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private filesOf(side: Color): Promise<vscode.Uri[]> {
    const files = this.files.get(side) ?? this.list(side);
    this.files.set(side, files);
    return files;
  }

  private async list(side: Color): Promise<vscode.Uri[]> {
    const { files, unknown } = await listRepertoire(side);
    if (files.length + unknown.length > 0) {
      this.watcher ??= watchFiles({
        onListChange: () => this.listAgain(),
        onChange: (uri) => void this.onTouched(uri),
      });
    }
    for (const name of unknown)
      this.warnOnce(`"${name}", in the setting ${SECTION}.${side}, names no file of this workspace.`);
    return files;
  }

  private warnOnce(text: string): void {
    if (this.warned.has(text)) return;
    this.warned.add(text);
    void showWarning(text, 'Open Settings').then(
      (button) => button && vscode.commands.executeCommand('workbench.action.openSettings', SECTION),
    );
  }

  private async load(side: Color): Promise<Loaded> {
    const opening = (await this.filesOf(side)).map((uri) =>
      vscode.workspace.openTextDocument(uri).then(undefined, (error: Error) => {
        this.warnOnce(`The repertoire ${nameOf(uri)} cannot be read: ${error.message}`);
        return [];
      }),
    );
    const documents = (await Promise.all(opening)).flat();
    const [known, state] = [this.loaded.get(side), stateOf(documents)];
    if (known?.state === state && stateOf(known.documents) === state) return known;
    const repertoire = new Repertoire(side);
    for (const document of documents.map(documentOf)) {
      await inBackground(document, repertoire.read(document.uri, wholeText(document), document));
    }
    if (stateOf(documents) !== state) return this.load(side);
    const loaded = { repertoire, documents, state };
    this.loaded.set(side, loaded);
    return loaded;
  }

  private listAgain(): void {
    this.files.clear();
    this.changed();
  }

  private async onTouched(uri: vscode.Uri): Promise<void> {
    if (await this.sideOf(uri.toString())) this.changed();
  }

  private changed(): void {
    this.onChange();
    this.checks.schedule();
  }

  private async publish(): Promise<void> {
    const sides = await Promise.all(COLORS.map((side) => this.load(side)));
    // An edit meanwhile has asked for another turn.
    if (sides.some(({ documents, state }) => stateOf(documents) !== state)) return;
    this.diagnostics.clear();
    this.diagnostics.set(sides.flatMap(diagnosticsOf));
  }
}

function diagnosticsOf({ repertoire, documents }: Loaded): [vscode.Uri, vscode.Diagnostic[]][] {
  const byUri = new Map(documents.map((document) => [document.uri.toString(), document]));
  const locate = (answer: Answer): vscode.Location => {
    const document = byUri.get(answer.uri) as vscode.TextDocument;
    return new vscode.Location(document.uri, toEditorRange(document, answer));
  };
  return repertoire.conflicts().flatMap((answers) =>
    answers.map((answer): [vscode.Uri, vscode.Diagnostic[]] => {
      const { uri, range } = locate(answer);
      const rivals = answers.filter((other) => other !== answer);
      const others = rivals.map(({ written }) => written);
      const message =
        `Your ${sideName(repertoire.side)} repertoire has ${answers.length === 2 ? 'two' : 'several'} answers to this position: ` +
        `${answer.written} here, and ${listOf(others, 'or')} elsewhere.`;
      const diagnostic = new vscode.Diagnostic(range, message, vscode.DiagnosticSeverity.Warning);
      const relatedInformation = rivals.map(
        (rival) => new vscode.DiagnosticRelatedInformation(locate(rival), `The other answer, ${rival.written}`),
      );
      return [uri, [Object.assign(diagnostic, { source: DIAGNOSTIC_SOURCE, code: 'two-answers', relatedInformation })]];
    }),
  );
}
