import * as vscode from 'vscode';
import { watchForLargeFiles } from '../documents/active';
import { followDocuments } from '../documents/document';
import { watchEncodings } from '../documents/encoding';
import { completionProvider } from './completion';
import { convert } from './convert';
import { copyFen } from './copy-fen';
import { registerDiagnostics } from './diagnostics';
import { registerEmphasis } from './emphasis';
import { foldingProvider } from './folding';
import { formattingProvider } from './formatting';
import { goToGame } from './go-to-game';
import { registerLenses } from './lenses';
import { registerMenuContext } from './menu-context';
import { registerOutline } from './outline';
import { quickFixProvider } from './quick-fixes';

/** Call it before registering anything else that listens to edits: see `followDocuments`. */
export function registerLanguage(context: vscode.ExtensionContext): void {
  const { commands, languages } = vscode;
  context.subscriptions.push(
    followDocuments(),
    watchForLargeFiles(),
    watchEncodings(),
    registerDiagnostics(),
    registerLenses(),
    registerOutline(),
    registerEmphasis(),
    registerMenuContext(),
    languages.registerCodeActionsProvider(['pgn', 'fen', 'epd', 'markdown'], quickFixProvider, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
    languages.registerCompletionItemProvider('pgn', completionProvider, '['),
    languages.registerDocumentRangeFormattingEditProvider('pgn', formattingProvider),
    languages.registerFoldingRangeProvider('pgn', foldingProvider),
    commands.registerCommand('plyline.goToGame', goToGame),
    commands.registerCommand('plyline.convert', convert),
    commands.registerCommand('plyline.copyFen', copyFen),
  );
}
