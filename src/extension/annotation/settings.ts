import * as vscode from 'vscode';
import type { AnnotateOptions } from '../../analysis/annotate/annotate';
import { EFFORTS, type Effort } from '../../analysis/assess/effort';
import { COLORS } from '../../chess/piece';
import type { EditorDocument } from '../documents/document';

/** What the user chooses about annotating, in the settings or for one run. */
export interface Choices extends Pick<AnnotateOptions, 'side' | 'player' | 'names' | 'evaluations' | 'variations'> {
  readonly effort: Effort;
}

export function readEffort(scope?: vscode.TextDocument): Effort {
  const effort = String(vscode.workspace.getConfiguration('plyline.annotation', scope).get('effort'));
  return Object.hasOwn(EFFORTS, effort) ? (effort as Effort) : 'normal';
}

/** A value that the settings' schema would flag counts as the default. */
export function readChoices({ textDocument }: EditorDocument): Choices {
  const settings = vscode.workspace.getConfiguration('plyline.annotation', textDocument);
  return {
    effort: readEffort(textDocument),
    side: COLORS.find((color) => color === settings.get('side')),
    player: String(settings.get('player') ?? '').trim() || undefined,
    evaluations: settings.get('evaluations') === 'mistakes' ? 'mistakes' : 'all',
    variations: settings.get('variations') === true,
  };
}
