import type * as vscode from 'vscode';
import type { WorkspaceCollection } from './collection/service';
import type { Engines } from './engines/service';

/** What the features share. */
export interface Services {
  readonly context: vscode.ExtensionContext;
  readonly engines: Engines;
  readonly collection: WorkspaceCollection;
}
